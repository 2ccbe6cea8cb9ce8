module {
  handshake.func @squares(%arg0: memref<24xi32>, %arg1: memref<24xi32>, %arg2: !handshake.control<>, %arg3: !handshake.control<>, %arg4: !handshake.control<>, ...) -> (!handshake.channel<i32>, !handshake.control<>, !handshake.control<>, !handshake.control<>) attributes {argNames = ["a", "b", "a_start", "b_start", "start"], handshake.cfdfcThroughput = #handshake<cfdfcThroughput {}>, handshake.cfdfcToBBList = #handshake<cfdfcToBBList {"0" = [1 : ui32]}>, resNames = ["out0", "a_end", "b_end", "end"]} {
    %0:3 = fork [3] %arg4 {handshake.bb = 0 : ui32, handshake.bufProps = #handshake<bufProps{"0": [0,0], [0,0], 0, 0.000000e+00, 0.000000e+00, 0.000000e+00}>, handshake.name = "fork0"} : <>
    %outputs, %memEnd = mem_controller[%arg0 : memref<24xi32>] %arg2 (%addressResult) %44#0 {connectedBlocks = [1 : i32], handshake.bufProps = #handshake<bufProps{"0": [0,0], [0,0], 0, 0.000000e+00, 0.000000e+00, 0.000000e+00, "1": [0,0], [0,0], 0, 0.000000e+00, 0.000000e+00, 0.000000e+00, "2": [0,0], [0,0], 0, 0.000000e+00, 0.000000e+00, 0.000000e+00}>, handshake.name = "mem_controller0"} :    (!handshake.channel<i5>) -> !handshake.channel<i32>
    %memEnd_0 = mem_controller[%arg1 : memref<24xi32>] %arg3 (%15, %addressResult_1, %dataResult_2) %44#1 {connectedBlocks = [1 : i32], handshake.bufProps = #handshake<bufProps{"0": [0,0], [0,0], 0, 0.000000e+00, 0.000000e+00, 0.000000e+00, "1": [0,0], [0,0], 0, 0.000000e+00, 0.000000e+00, 0.000000e+00, "2": [0,0], [0,0], 0, 0.000000e+00, 0.000000e+00, 0.000000e+00, "3": [0,0], [0,0], 0, 0.000000e+00, 0.000000e+00, 0.000000e+00, "4": [0,0], [0,0], 0, 0.000000e+00, 0.000000e+00, 0.000000e+00}>, handshake.name = "mem_controller1"} :    (!handshake.channel<i32>, !handshake.channel<i5>, !handshake.channel<i32>) -> ()
    %1 = constant %0#0 {handshake.bb = 0 : ui32, handshake.name = "constant0", value = 0 : i32} : <>, <i32>
    %2 = non_spec %1 {handshake.bb = 1 : ui32, handshake.name = "non_spec0"} : !handshake.channel<i32> to !handshake.channel<i32, [spec: i1]>
    %3 = non_spec %0#1 {handshake.bb = 1 : ui32, handshake.name = "non_spec1"} : !handshake.control<> to !handshake.control<[spec: i1]>
    %result, %index = control_merge [%3, %trueResult_7]  {handshake.bb = 1 : ui32, handshake.name = "control_merge0"} : [<[spec: i1]>, <[spec: i1]>] to <[spec: i1]>, <i1, [spec: i1]>
    %4:3 = fork [3] %result {handshake.bb = 1 : ui32, handshake.name = "fork1"} : <[spec: i1]>
    %5 = mux %index [%2, %trueResult_5] {handshake.bb = 1 : ui32, handshake.name = "mux0"} : <i1, [spec: i1]>, [<i32, [spec: i1]>, <i32, [spec: i1]>] to <i32, [spec: i1]>
    %6:2 = fork [2] %5 {handshake.bb = 1 : ui32, handshake.name = "fork2"} : <i32, [spec: i1]>
    %7 = trunci %6#0 {handshake.bb = 1 : ui32, handshake.name = "trunci0"} : <i32, [spec: i1]> to <i5, [spec: i1]>
    %8:2 = fork [2] %7 {handshake.bb = 1 : ui32, handshake.name = "fork11"} : <i5, [spec: i1]>
    %addressResult, %dataResult = load[%8#0] %outputs {handshake.bb = 1 : ui32, handshake.bufProps = #handshake<bufProps{"1": [0,0], [0,0], 0, 0.000000e+00, 0.000000e+00, 0.000000e+00}>, handshake.name = "load0"} : <i5, [spec: i1]>, <i32>, <i5>, <i32, [spec: i1]>
    %9:2 = fork [2] %dataResult {handshake.bb = 1 : ui32, handshake.name = "fork3"} : <i32, [spec: i1]>
    %10 = muli %9#0, %9#1 {handshake.bb = 1 : ui32, handshake.name = "muli0", latency = 4 : i64} : <i32, [spec: i1]>
    %11:2 = fork [2] %10 {handshake.bb = 1 : ui32, handshake.name = "fork4"} : <i32, [spec: i1]>
    %12 = buffer %4#0, bufferType = ONE_SLOT_BREAK_DV, numSlots = 1, dvLatency = 1 {handshake.bb = 1 : ui32, handshake.name = "buffer0"} : <[spec: i1]>
    %13 = buffer %12, bufferType = FIFO_BREAK_NONE, numSlots = 4, dvLatency = 0 {handshake.bb = 1 : ui32, handshake.name = "buffer1"} : <[spec: i1]>
    %14 = constant %13 {handshake.bb = 1 : ui32, handshake.name = "constant1", value = 1 : i32} : <[spec: i1]>, <i32, [spec: i1]>
    %15 = spec_commit[%36#0] %14 {handshake.bb = 1 : ui32, handshake.name = "spec_commit0"} : !handshake.channel<i32, [spec: i1]>, !handshake.channel<i32>, <i1>
    %16 = buffer %8#1, bufferType = ONE_SLOT_BREAK_DV, numSlots = 1, dvLatency = 1 {handshake.bb = 1 : ui32, handshake.name = "buffer3"} : <i5, [spec: i1]>
    %17 = buffer %16, bufferType = FIFO_BREAK_NONE, numSlots = 4, dvLatency = 0 {handshake.bb = 1 : ui32, handshake.name = "buffer4"} : <i5, [spec: i1]>
    %18 = spec_commit[%36#1] %17 {handshake.bb = 1 : ui32, handshake.name = "spec_commit1"} : !handshake.channel<i5, [spec: i1]>, !handshake.channel<i5>, <i1>
    %19 = spec_commit[%36#2] %11#0 {handshake.bb = 1 : ui32, handshake.name = "spec_commit2"} : !handshake.channel<i32, [spec: i1]>, !handshake.channel<i32>, <i1>
    %addressResult_1, %dataResult_2 = store[%18] %19 {handshake.bb = 1 : ui32, handshake.name = "store0"} : <i5>, <i32>, <i5>, <i32>
    %20 = source {handshake.bb = 1 : ui32, handshake.name = "source0"} : <[spec: i1]>
    %21 = constant %20 {handshake.bb = 1 : ui32, handshake.name = "constant2", value = 900 : i32} : <[spec: i1]>, <i32, [spec: i1]>
    %22 = cmpi slt, %11#1, %21 {handshake.bb = 1 : ui32, handshake.name = "cmpi0"} : <i32, [spec: i1]>
    %23 = source {handshake.bb = 1 : ui32, handshake.name = "source1"} : <[spec: i1]>
    %24 = constant %23 {handshake.bb = 1 : ui32, handshake.name = "constant3", value = 1 : i32} : <[spec: i1]>, <i32, [spec: i1]>
    %25 = addi %6#1, %24 {handshake.bb = 1 : ui32, handshake.name = "addi0"} : <i32, [spec: i1]>
    %26 = buffer %4#1, bufferType = ONE_SLOT_BREAK_R, numSlots = 1, dvLatency = 0 {handshake.bb = 1 : ui32, handshake.name = "buffer2"} : <[spec: i1]>
    %dataOut, %issueCtrl, %historyCtrl, %commitCtrl = speculator[%26] %22 {fifoDepth = 8 : ui32, handshake.bb = 1 : ui32, handshake.bufProps = #handshake<bufProps{"1": [1,inf], [0,inf], 0, 0.000000e+00, 0.000000e+00, 0.000000e+00}>, handshake.name = "speculator0"} : <[spec: i1]>, <i1, [spec: i1]>, <i1, [spec: i1]>, <i2>, <i2>, <i1>
    %27 = buffer %dataOut, bufferType = ONE_SLOT_BREAK_DV, numSlots = 1, dvLatency = 1 {handshake.bb = 1 : ui32, handshake.name = "buffer5"} : <i1, [spec: i1]>
    %28 = buffer %27, bufferType = ONE_SLOT_BREAK_R, numSlots = 1, dvLatency = 0 {handshake.bb = 1 : ui32, handshake.name = "buffer6"} : <i1, [spec: i1]>
    %29:4 = fork [4] %28 {handshake.bb = 1 : ui32, handshake.bufProps = #handshake<bufProps{"0": [1,inf], [0,inf], 0, 0.000000e+00, 0.000000e+00, 0.000000e+00}>, handshake.name = "fork5"} : <i1, [spec: i1]>
    %30 = buffer %issueCtrl, bufferType = ONE_SLOT_BREAK_R, numSlots = 1, dvLatency = 0 {handshake.bb = 1 : ui32, handshake.name = "buffer7"} : <i2>
    %31:2 = fork [2] %30 {handshake.bb = 1 : ui32, handshake.bufProps = #handshake<bufProps{"0": [1,inf], [0,inf], 0, 0.000000e+00, 0.000000e+00, 0.000000e+00}>, handshake.name = "fork6"} : <i2>
    %32 = buffer %historyCtrl, bufferType = ONE_SLOT_BREAK_R, numSlots = 1, dvLatency = 0 {handshake.bb = 1 : ui32, handshake.name = "buffer8"} : <i2>
    %33:2 = fork [2] %32 {handshake.bb = 1 : ui32, handshake.bufProps = #handshake<bufProps{"0": [1,inf], [0,inf], 0, 0.000000e+00, 0.000000e+00, 0.000000e+00}>, handshake.name = "fork7"} : <i2>
    %trueResult, %falseResult = speculating_branch[%29#0] %29#1 {handshake.bb = 1 : ui32, handshake.name = "speculating_branch0"} : !handshake.channel<i1, [spec: i1]>, !handshake.channel<i1, [spec: i1]>, !handshake.channel<i1>, !handshake.channel<i1>
    sink %falseResult {handshake.name = "sink0"} : <i1>
    %34 = buffer %trueResult, bufferType = ONE_SLOT_BREAK_DV, numSlots = 1, dvLatency = 1 {handshake.bb = 1 : ui32, handshake.name = "buffer9"} : <i1>
    %35 = buffer %34, bufferType = FIFO_BREAK_NONE, numSlots = 3, dvLatency = 0 {handshake.bb = 1 : ui32, handshake.name = "buffer10"} : <i1>
    %trueResult_3, %falseResult_4 = cond_br %35, %commitCtrl {handshake.bb = 1 : ui32, handshake.name = "cond_br0"} : <i1>, <i1>
    %36:3 = fork [3] %trueResult_3 {handshake.bb = 1 : ui32, handshake.name = "fork8"} : <i1>
    %37:2 = fork [2] %falseResult_4 {handshake.bb = 1 : ui32, handshake.name = "fork9"} : <i1>
    %38 = spec_save_commit[%31#0, %33#0] %25 {fifoDepth = 8 : ui32, handshake.bb = 1 : ui32, handshake.name = "spec_save_commit0"} : !handshake.channel<i32, [spec: i1]>, <i2>, <i2>
    %39 = spec_save_commit[%31#1, %33#1] %4#2 {fifoDepth = 8 : ui32, handshake.bb = 1 : ui32, handshake.name = "spec_save_commit1"} : !handshake.control<[spec: i1]>, <i2>, <i2>
    %40 = buffer %38, bufferType = ONE_SLOT_BREAK_DV, numSlots = 1, dvLatency = 1 {handshake.bb = 1 : ui32, handshake.name = "buffer11"} : <i32, [spec: i1]>
    %trueResult_5, %falseResult_6 = cond_br %29#2, %40 {handshake.bb = 1 : ui32, handshake.name = "cond_br1"} : <i1, [spec: i1]>, <i32, [spec: i1]>
    %41 = buffer %39, bufferType = ONE_SLOT_BREAK_DV, numSlots = 1, dvLatency = 1 {handshake.bb = 1 : ui32, handshake.name = "buffer12"} : <[spec: i1]>
    %trueResult_7, %falseResult_8 = cond_br %29#3, %41 {handshake.bb = 1 : ui32, handshake.name = "cond_br2"} : <i1, [spec: i1]>, <[spec: i1]>
    %42 = spec_commit[%37#0] %falseResult_6 {handshake.bb = 2 : ui32, handshake.name = "spec_commit3"} : !handshake.channel<i32, [spec: i1]>, !handshake.channel<i32>, <i1>
    %43 = spec_commit[%37#1] %falseResult_8 {handshake.bb = 2 : ui32, handshake.name = "spec_commit4"} : !handshake.control<[spec: i1]>, !handshake.control<>, <i1>
    %44:2 = fork [2] %43 {handshake.bb = 2 : ui32, handshake.name = "fork10"} : <>
    end {handshake.bb = 2 : ui32, handshake.name = "end0"} %42, %memEnd, %memEnd_0, %0#2 : <i32>, <>, <>, <>
  }
}

