//go:build cgo && unix

#define _GNU_SOURCE
#include "binding.h"

#include <dlfcn.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

// Like Go, give up when memory runs out.
static void *must(void *memory) {
  if (!memory) abort();
  return memory;
}

hs_api *hs_open(const char *path, char **message) {
  void *handle = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
  if (!handle) {
    *message = must(strdup(dlerror()));
    return NULL;
  }
  hs_api *api = must(calloc(1, sizeof *api));
  api->handle = handle;
  return api;
}

const char *hs_bind(hs_api *api) {
#define BIND(name)                                                                                 \
  if (!(api->name = dlsym(api->handle, "Highs_" #name))) return "Highs_" #name;
#define X(result, name, parameters, arguments) BIND(name)
  BIND(version)
  BIND(create)
  BIND(destroy)
  HS_FUNCTIONS(X)
  return NULL;
}

const char *hs_path(const hs_api *api) {
  Dl_info info;
  return dladdr(api->version, &info) ? info.dli_fname : NULL;
}

// The values of HiGHS's kHighsCallback constants.
enum { SIMPLEX_POLL = 1, IPM_POLL = 2, MIP_IMPROVED = 4, MIP_POLL = 6 };

struct hs_watch {
  const hs_api *api;
  atomic_bool stop;
  int64_t polls, max_polls;
  HighsInt num_vars;

  pthread_mutex_t lock; // guards the rest
  double cost;
  double *values;
};

hs_watch *hs_watch_new(const hs_api *api) {
  hs_watch *w = must(calloc(1, sizeof *w));
  w->api = api;
  pthread_mutex_init(&w->lock, NULL);
  return w;
}

void hs_watch_free(hs_watch *w) {
  pthread_mutex_destroy(&w->lock);
  free(w->values);
  free(w);
}

static void keep_if_better(hs_watch *w, const void *out) {
  const double *cost = w->api->getCallbackDataOutItem(out, "objective_function_value");
  const double *values = w->api->getCallbackDataOutItem(out, "mip_solution");
  pthread_mutex_lock(&w->lock);
  if (cost && values && *cost < w->cost) {
    size_t size = w->num_vars * sizeof *values;
    w->values = memcpy(must(realloc(w->values, size)), values, size);
    w->cost = *cost;
  }
  pthread_mutex_unlock(&w->lock);
}

static void on_event(int type, const char *message, const void *out, int *user_interrupt,
                     void *data) {
  (void)message;
  hs_watch *w = data;
  if (type == MIP_IMPROVED) {
    keep_if_better(w, out);
    *user_interrupt = 0; // HiGHS keeps the last answer, and only a poll may say yes.
    return;
  }
  w->polls++;
  *user_interrupt = atomic_load(&w->stop) || (w->max_polls > 0 && w->polls >= w->max_polls);
}

void hs_watch_attach(hs_watch *w, void *h) {
  w->api->setCallback(h, on_event, w);
  w->api->startCallback(h, SIMPLEX_POLL);
  w->api->startCallback(h, IPM_POLL);
  w->api->startCallback(h, MIP_IMPROVED);
  w->api->startCallback(h, MIP_POLL);
}

void hs_watch_reset(hs_watch *w, int64_t max_polls, HighsInt num_vars) {
  w->polls = 0;
  w->max_polls = max_polls;
  w->num_vars = num_vars;
  w->cost = INFINITY;
}

double hs_watch_interrupt(hs_watch *w, double *values) {
  atomic_store(&w->stop, 1);
  pthread_mutex_lock(&w->lock);
  double cost = w->cost;
  if (cost < INFINITY) memcpy(values, w->values, w->num_vars * sizeof *values);
  pthread_mutex_unlock(&w->lock);
  return cost;
}
