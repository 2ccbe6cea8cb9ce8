// Every key of format version 1. All later releases must read this file as it is: never edit it.
// The figures are made up.
module attributes {dlti.target_system_spec = #dlti.target_system_spec<
  "host" = #dlti.target_device_spec<"L1_cache_size_in_bytes" = 65536 : ui32>,
  "changed" = #dlti.target_device_spec<
    "format_version" = 1,
    "part" = "xc7k160tfbg484-2",
    "period_ns" = 5.0 : f64,
    "fpu" = "vivado",
    "units" = #dlti.map<
      "muli" = #dlti.map<"latency" = 3>,
      "addi" = #dlti.map<"delay_ns" = #dlti.map<"32" = 1.5>, "delay_scale" = 2.0>>>,
  "new" = #dlti.target_device_spec<
    "format_version" = 1,
    "name" = "example",
    "delay_scale" = 2,
    "latency_scale" = 1.5,
    "units" = #dlti.map<
      "mux" = #dlti.map<
        "delay_ns" = 0.1, "valid_ns" = 0.2, "ready_ns" = 0.3,
        "VR_ns" = 0.4, "CV_ns" = 0.5, "CR_ns" = 0.6, "VC_ns" = 0.7, "VD_ns" = 0.8,
        "inport" = #dlti.map<"delay_ns" = 0.05>,
        "outport" = {ready_ns = 0.06}>,
      "divui" = #dlti.map<"latency" = 2, "latency_per_bit" = 0.5>,
      "addf.flopoco" = #dlti.map<
        "latency_scale" = 2,
        "latency" = #dlti.map<
          "32" = #dlti.map<"1.5" = 4, "3.0" = #dlti.map<"latency" = 2, "nominal_ns" = 2.9>>,
          "64" = 7>>>>>} {
}
