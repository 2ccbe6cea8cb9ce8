module {
  handshake.func @copy(%arg0: memref<16xf32>, %arg1: i4, %arg2: none, ...) -> none attributes {argNames = ["a", "i", "start"], bufProps = #handshake<opBufProps{"0": [0,0], [0,0]}>, resNames = ["out0"]} {
    %ldData, %done = mem_controller[%arg0 : memref<16xf32>] (%2, %addressResult, %addressResult_0, %dataResult_1) {accesses = [[#handshake<AccessType Load>, #handshake<AccessType Store>]], id = 0 : i32} : (i32, i4, i4, f32) -> (f32, none)
    %0:2 = fork [2] %arg2 {bb = 0 : ui32} : none
    %1:2 = fork [2] %arg1 {bb = 0 : ui32, bufProps = #handshake<opBufProps{"1": [1,4], [0,inf]}>} : i4
    %2 = constant %0#0 {bb = 0 : ui32, value = 1 : i32} : i32
    %addressResult, %dataResult = d_load[%1#0] %ldData {bb = 0 : ui32} : i4, f32
    %3 = source {bb = 0 : ui32}
    %4 = constant %3 {bb = 0 : ui32, value = 1.500000e+00 : f32} : f32
    %5 = arith.addf %dataResult, %4 fastmath<fast> {bb = 0 : ui32} : f32
    %addressResult_0, %dataResult_1 = d_store[%1#1] %5 {bb = 0 : ui32} : f32, i4
    %6 = d_return {bb = 0 : ui32} %0#1 : none
    end {bb = 0 : ui32} %6, %done : none, none
  }
}
