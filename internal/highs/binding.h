// The part of HiGHS's C API that the package uses, reached through function pointers, and the
// callback that watches a solve.
#ifndef BUFPLACE_HIGHS_BINDING_H
#define BUFPLACE_HIGHS_BINDING_H

#include <stdint.h>

typedef int32_t HighsInt;

// user_interrupt is the first field of HighsCallbackDataIn, and the only one used.
typedef void (*hs_callback)(int type, const char *message, const void *out, int *user_interrupt,
                            void *data);

// X(result, name without "Highs_", (parameters), (arguments))
#define HS_FUNCTIONS(X)                                                                            \
  X(HighsInt, getSizeofHighsInt, (void *h), (h))                                                   \
  X(HighsInt, resetOptions, (void *h), (h))                                                        \
  X(HighsInt, getOptionType, (void *h, const char *name, HighsInt *type), (h, name, type))         \
  X(HighsInt, setBoolOptionValue, (void *h, const char *name, HighsInt v), (h, name, v))           \
  X(HighsInt, setIntOptionValue, (void *h, const char *name, HighsInt v), (h, name, v))            \
  X(HighsInt, setDoubleOptionValue, (void *h, const char *name, double v), (h, name, v))           \
  X(HighsInt, setStringOptionValue, (void *h, const char *name, const char *v), (h, name, v))      \
  X(HighsInt, passMip,                                                                             \
    (void *h, HighsInt cols, HighsInt rows, HighsInt entries, HighsInt format, HighsInt sense,     \
     double offset, const double *cost, const double *col_lower, const double *col_upper,          \
     const double *row_lower, const double *row_upper, const HighsInt *start,                      \
     const HighsInt *index, const double *value, const HighsInt *integrality),                     \
    (h, cols, rows, entries, format, sense, offset, cost, col_lower, col_upper, row_lower,         \
     row_upper, start, index, value, integrality))                                                 \
  X(HighsInt, addCols,                                                                             \
    (void *h, HighsInt n, const double *cost, const double *lower, const double *upper,            \
     HighsInt entries, const HighsInt *start, const HighsInt *index, const double *value),         \
    (h, n, cost, lower, upper, entries, start, index, value))                                      \
  X(HighsInt, addRows,                                                                             \
    (void *h, HighsInt n, const double *lower, const double *upper, HighsInt entries,              \
     const HighsInt *start, const HighsInt *index, const double *value),                           \
    (h, n, lower, upper, entries, start, index, value))                                            \
  X(HighsInt, changeColsBoundsBySet,                                                               \
    (void *h, HighsInt n, const HighsInt *set, const double *lower, const double *upper),          \
    (h, n, set, lower, upper))                                                                     \
  X(HighsInt, changeColsCostBySet, (void *h, HighsInt n, const HighsInt *set, const double *cost), \
    (h, n, set, cost))                                                                             \
  X(HighsInt, setSparseSolution, (void *h, HighsInt n, const HighsInt *set, const double *value),  \
    (h, n, set, value))                                                                            \
  X(HighsInt, clearSolver, (void *h), (h))                                                         \
  X(HighsInt, run, (void *h), (h))                                                                 \
  X(HighsInt, getModelStatus, (void *h), (h))                                                      \
  X(HighsInt, getSolution,                                                                         \
    (void *h, double *col_value, double *col_dual, double *row_value, double *row_dual),           \
    (h, col_value, col_dual, row_value, row_dual))                                                 \
  X(HighsInt, getIntInfoValue, (void *h, const char *name, HighsInt *v), (h, name, v))             \
  X(HighsInt, getDoubleInfoValue, (void *h, const char *name, double *v), (h, name, v))            \
  X(HighsInt, setCallback, (void *h, hs_callback callback, void *data), (h, callback, data))       \
  X(HighsInt, startCallback, (void *h, HighsInt type), (h, type))                                  \
  X(const void *, getCallbackDataOutItem, (const void *out, const char *name), (out, name))

typedef struct {
  void *handle;
  const char *(*version)(void);
  void *(*create)(void);
  void (*destroy)(void *h);
#define X(result, name, parameters, arguments) result(*name) parameters;
  HS_FUNCTIONS(X)
#undef X
} hs_api;

// Go cannot call a function pointer, so each has a wrapper: hs_run(api, h) calls api->run(h).
#define HS_SPREAD(...) __VA_ARGS__
#define X(result, name, parameters, arguments)                                                     \
  static inline result hs_##name(const hs_api *api, HS_SPREAD parameters) {                        \
    return api->name arguments;                                                                    \
  }
HS_FUNCTIONS(X)
#undef X
static inline const char *hs_version(const hs_api *api) { return api->version(); }
static inline void *hs_create(const hs_api *api) { return api->create(); }
static inline void hs_destroy(const hs_api *api, void *h) { api->destroy(h); }

// hs_open loads a library. On failure it returns NULL and a message that the caller frees.
hs_api *hs_open(const char *path, char **message);
// hs_bind looks the functions up, and returns the name of the first missing one, or NULL.
const char *hs_bind(hs_api *api);
// hs_path returns the file that the loader chose, or NULL.
const char *hs_path(const hs_api *api);

// A watch lets one thread stop a solve that runs on another, and read its best solution.
typedef struct hs_watch hs_watch;

hs_watch *hs_watch_new(const hs_api *api);
void hs_watch_free(hs_watch *w);
void hs_watch_attach(hs_watch *w, void *h);
// hs_watch_reset prepares for a solve. None may be running.
void hs_watch_reset(hs_watch *w, int64_t max_polls, HighsInt num_vars);
// hs_watch_interrupt asks the solve to stop. If it has a solution, that is copied to values, and
// its cost returned; otherwise the result is infinite.
double hs_watch_interrupt(hs_watch *w, double *values);

#endif
