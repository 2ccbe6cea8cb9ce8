module {
  handshake.func @pick(%arg0: memref<16xi32>, %arg1: !handshake.channel<i4>, %arg2: !handshake.channel<i32>, %arg3: !handshake.control<>, %arg4: !handshake.control<>, ...) -> !handshake.control<> attributes {argNames = ["a", "i", "x", "a_start", "start"], resNames = ["a_end"]} {
    %0:2 = lsq[%arg0 : memref<16xi32>] (%arg3, %1#0, %addressResult, %addressResult_0, %dataResult_1, %1#1) {groupSizes = [2 : i32], handshake.name = "lsq0"} : (!handshake.control<>, !handshake.control<>, !handshake.channel<i4>, !handshake.channel<i4>, !handshake.channel<i32>, !handshake.control<>) -> (!handshake.channel<i32>, !handshake.control<>)
    %1:3 = lazy_fork [3] %arg4 {handshake.bb = 0 : ui32, handshake.name = "lazy_fork0"} : <>
    %2:2 = fork [2] %arg1 {handshake.bb = 0 : ui32, handshake.name = "fork0"} : <i4>
    %3 = source {handshake.bb = 0 : ui32, handshake.name = "source0"}
    %result, %index = control_merge %1#2, %3 {handshake.bb = 0 : ui32, handshake.name = "control_merge0"} : <>, <i1>
    sink %result {handshake.name = "sink0"} : <>
    %addressResult, %dataResult = lsq_load[%2#0] %0#0 {handshake.bb = 0 : ui32, handshake.name = "load0"} : <i4>, <i32>
    %4 = not %index {handshake.bb = 0 : ui32, handshake.name = "not0"} : <i1>
    %5 = mux %4 [%dataResult, %arg2] {handshake.bb = 0 : ui32, handshake.name = "mux0"} : <i1>, <i32>
    %addressResult_0, %dataResult_1 = lsq_store[%2#1] %5 {handshake.bb = 0 : ui32, handshake.name = "store0"} : <i32>, <i4>
    end {handshake.bb = 0 : ui32, handshake.name = "end0"} %0#1 : <>
  }
}
