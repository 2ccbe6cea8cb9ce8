// AMD Kintex-7 xc7k160tfbg484-2, as measured by the Dynamatic project
module attributes {dlti.target_system_spec = #dlti.target_system_spec<
  "fpga0" = #dlti.target_device_spec<
    "format_version" = 1,
    "name" = "xc7k160t",
    "units" = #dlti.map<
      "addf.flopoco" = #dlti.map<
        "latency" = #dlti.map<
          "32" = #dlti.map<"2.798" = 36, "2.922" = 10, "3.649333" = 6>,
          "64" = #dlti.map<"2.705" = 12, "5.091333" = 7, "9.068" = 2>>>,
      "addf.vivado" = #dlti.map<
        "latency" = #dlti.map<"64" = #dlti.map<"1.0" = 9>>>,
      "addi" = #dlti.map<
        "delay_ns" = #dlti.map<"1" = 1.117, "2" = 1.127, "4" = 1.523, "8" = 1.545, "16" = 1.653, "32" = 1.869, "64" = 2.301>,
        "valid_ns" = 1.117,
        "ready_ns" = 1.123,
        "VR_ns" = 1.125>,
      "andi" = #dlti.map<
        "delay_ns" = #dlti.map<"32" = 1.117, "64" = 1.128>,
        "valid_ns" = 1.117,
        "ready_ns" = 1.121,
        "VR_ns" = 1.125>,
      "cmpf.flopoco" = #dlti.map<
        "delay_ns" = #dlti.map<"1" = 1.397, "2" = 1.397, "4" = 2.038, "8" = 1.707, "16" = 1.775, "32" = 1.895, "64" = 2.135>,
        "valid_ns" = 1.397,
        "ready_ns" = 1.406,
        "VR_ns" = 1.411,
        "latency" = #dlti.map<
          "32" = 0,
          "64" = 1>>,
      "cmpf.vivado" = #dlti.map<
        "delay_ns" = #dlti.map<"64" = 2.135>,
        "valid_ns" = 1.397,
        "ready_ns" = 1.406,
        "VR_ns" = 1.411,
        "latency" = #dlti.map<"64" = #dlti.map<"1.0" = 1>>>,
      "cmpi" = #dlti.map<
        "delay_ns" = #dlti.map<"1" = 1.117, "2" = 1.117, "4" = 1.265, "8" = 1.59, "16" = 1.456, "32" = 1.544, "64" = 1.672>,
        "valid_ns" = 1.117,
        "ready_ns" = 1.123,
        "VR_ns" = 1.125>,
      "cond_br" = #dlti.map<
        "valid_ns" = 1.117,
        "ready_ns" = 1.125,
        "VR_ns" = 1.121,
        "CV_ns" = 1.117,
        "CR_ns" = 1.125>,
      "control_merge" = #dlti.map<
        "valid_ns" = 1.126>,
      "divf.flopoco" = #dlti.map<
        "ready_ns" = 1.406,
        "latency" = #dlti.map<
          "32" = #dlti.map<"3.812" = 15, "6.629333" = 9, "14.152" = 2>,
          "64" = #dlti.map<"4.345" = 63, "4.398" = 36, "6.859333" = 20, "16.008" = 6>>>,
      "divf.vivado" = #dlti.map<
        "ready_ns" = 1.406,
        "latency" = #dlti.map<"64" = #dlti.map<"1.0" = 29>>>,
      "divsi" = #dlti.map<
        "ready_ns" = 1.121,
        "VR_ns" = 1.125,
        "latency" = #dlti.map<"32" = #dlti.map<"2.488" = 3>>,
        "latency_per_bit" = 1.0>,
      "divui" = #dlti.map<
        "latency" = #dlti.map<"64" = #dlti.map<"1.0" = 3>>,
        "latency_per_bit" = 1.0>,
      "end" = #dlti.map<
        "delay_ns" = #dlti.map<"64" = 1.397>,
        "ready_ns" = 1.397,
        "VR_ns" = 1.409>,
      "fork" = #dlti.map<
        "valid_ns" = 0.1,
        "ready_ns" = 0.1>,
      "fptosi" = #dlti.map<
        "ready_ns" = 1.121,
        "latency" = #dlti.map<"64" = #dlti.map<"1.19" = 5>>>,
      "load" = #dlti.map<
        "delay_ns" = #dlti.map<"1" = 1.128, "2" = 1.128, "4" = 1.128, "8" = 1.128, "16" = 1.128, "32" = 1.128, "64" = 1.128>,
        "valid_ns" = 1.128,
        "latency" = #dlti.map<"64" = #dlti.map<"1.0" = 1>>>,
      "maximumf.flopoco" = #dlti.map<
        "delay_ns" = #dlti.map<"1" = 1.397, "2" = 1.397, "4" = 2.038, "8" = 1.707, "16" = 1.775, "32" = 1.895, "64" = 2.135>,
        "valid_ns" = 1.397,
        "ready_ns" = 1.406,
        "VR_ns" = 1.411>,
      "maximumf.vivado" = #dlti.map<
        "delay_ns" = #dlti.map<"64" = 2.135>,
        "valid_ns" = 1.397,
        "ready_ns" = 1.406,
        "VR_ns" = 1.411,
        "latency" = #dlti.map<"64" = #dlti.map<"1.0" = 1>>>,
      "merge" = #dlti.map<
        "delay_ns" = #dlti.map<"1" = 1.117, "2" = 1.127, "4" = 1.125, "8" = 1.125, "16" = 1.125, "32" = 1.125, "64" = 1.125>,
        "valid_ns" = 1.117,
        "ready_ns" = 1.123,
        "VR_ns" = 1.126>,
      "minimumf.flopoco" = #dlti.map<
        "delay_ns" = #dlti.map<"1" = 1.397, "2" = 1.397, "4" = 2.038, "8" = 1.707, "16" = 1.775, "32" = 1.895, "64" = 2.135>,
        "valid_ns" = 1.397,
        "ready_ns" = 1.406,
        "VR_ns" = 1.411>,
      "minimumf.vivado" = #dlti.map<
        "delay_ns" = #dlti.map<"64" = 2.135>,
        "valid_ns" = 1.397,
        "ready_ns" = 1.406,
        "VR_ns" = 1.411,
        "latency" = #dlti.map<"64" = #dlti.map<"1.0" = 1>>>,
      "mulf.flopoco" = #dlti.map<
        "ready_ns" = 1.406,
        "VR_ns" = 1.411,
        "latency" = #dlti.map<
          "32" = #dlti.map<"2.034" = 26, "2.783" = 4, "2.875333" = 2>,
          "64" = #dlti.map<"2.046" = 56, "2.758" = 6, "4.242333" = 3>>>,
      "mulf.vivado" = #dlti.map<
        "ready_ns" = 1.406,
        "VR_ns" = 1.411,
        "latency" = #dlti.map<"64" = #dlti.map<"1.0" = 5>>>,
      "muli" = #dlti.map<
        "ready_ns" = 1.123,
        "VR_ns" = 1.125,
        "latency" = #dlti.map<"64" = #dlti.map<"1.0" = 4>>>,
      "mux" = #dlti.map<
        "delay_ns" = #dlti.map<"64" = 1.117>,
        "valid_ns" = 1.117,
        "ready_ns" = 1.117,
        "VR_ns" = 1.117,
        "CV_ns" = 1.117,
        "CR_ns" = 1.117,
        "VD_ns" = 1.117>,
      "ori" = #dlti.map<
        "delay_ns" = #dlti.map<"32" = 1.117, "64" = 1.128>,
        "valid_ns" = 1.117,
        "ready_ns" = 1.121,
        "VR_ns" = 1.125>,
      "remsi" = #dlti.map<
        "ready_ns" = 1.121,
        "VR_ns" = 1.125,
        "latency" = #dlti.map<"32" = #dlti.map<"2.488" = 3>>,
        "latency_per_bit" = 1.0>,
      "return" = #dlti.map<
        "delay_ns" = #dlti.map<"1" = 1.41, "2" = 1.41, "4" = 1.41, "8" = 1.412, "16" = 1.412, "32" = 1.412, "64" = 1.412>,
        "valid_ns" = 1.397>,
      "select" = #dlti.map<
        "delay_ns" = #dlti.map<"64" = 1.117>,
        "valid_ns" = 1.117,
        "ready_ns" = 1.125,
        "VR_ns" = 1.676,
        "CV_ns" = 1.117,
        "CR_ns" = 1.676>,
      "shli" = #dlti.map<
        "delay_ns" = #dlti.map<"1" = 0.537, "2" = 1.117, "4" = 1.538, "8" = 1.95, "16" = 2.493, "32" = 2.519, "64" = 3.586>,
        "valid_ns" = 1.117,
        "ready_ns" = 1.123,
        "VR_ns" = 1.125>,
      "shrsi" = #dlti.map<
        "delay_ns" = #dlti.map<"1" = 0.537, "2" = 1.117, "4" = 1.532, "8" = 1.839, "16" = 5.234, "32" = 3.007, "64" = 3.485>,
        "valid_ns" = 1.117,
        "ready_ns" = 1.123,
        "VR_ns" = 1.125>,
      "shrui" = #dlti.map<
        "delay_ns" = #dlti.map<"1" = 0.537, "2" = 1.117, "4" = 1.538, "8" = 1.719, "16" = 2.312, "32" = 2.846, "64" = 3.749>,
        "valid_ns" = 1.117,
        "ready_ns" = 1.123,
        "VR_ns" = 1.125>,
      "sitofp" = #dlti.map<
        "ready_ns" = 1.121,
        "latency" = #dlti.map<"64" = #dlti.map<"1.19" = 5>>>,
      "store" = #dlti.map<
        "delay_ns" = #dlti.map<"64" = 0.672>,
        "valid_ns" = 1.397,
        "ready_ns" = 1.4,
        "VR_ns" = 1.409>,
      "subf.flopoco" = #dlti.map<
        "latency" = #dlti.map<
          "32" = #dlti.map<"2.798" = 36, "2.922" = 10, "3.649333" = 6>,
          "64" = #dlti.map<"2.705" = 12, "5.091333" = 7, "9.068" = 2>>>,
      "subf.vivado" = #dlti.map<
        "ready_ns" = 1.406,
        "VR_ns" = 1.411,
        "latency" = #dlti.map<"64" = #dlti.map<"1.0" = 9>>>,
      "subi" = #dlti.map<
        "delay_ns" = #dlti.map<"1" = 1.117, "2" = 1.117, "4" = 1.523, "8" = 1.545, "16" = 1.653, "32" = 1.869, "64" = 2.301>,
        "valid_ns" = 1.117,
        "ready_ns" = 1.123,
        "VR_ns" = 1.125>,
      "uitofp" = #dlti.map<
        "ready_ns" = 1.121,
        "latency" = #dlti.map<"64" = #dlti.map<"1.19" = 5>>>,
      "xori" = #dlti.map<
        "delay_ns" = #dlti.map<"32" = 1.117, "64" = 1.125>,
        "valid_ns" = 1.117,
        "ready_ns" = 1.121,
        "VR_ns" = 1.125>>>>} {
}
