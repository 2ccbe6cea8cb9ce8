module {
  handshake.func @squares(%a: memref<24xi32>, %b: memref<24xi32>, %a_start: !handshake.control<>, %b_start: !handshake.control<>, %start: !handshake.control<>, ...) -> (!handshake.channel<i32>, !handshake.control<>, !handshake.control<>, !handshake.control<>) attributes {argNames = ["a", "b", "a_start", "b_start", "start"], resNames = ["out0", "a_end", "b_end", "end"]} {
    %s:3 = fork [3] %start {handshake.bb = 0 : ui32, handshake.name = "fork0"} : <>
    %loaded, %a_end = mem_controller[%a : memref<24xi32>] %a_start (%asked) %ends#0 {connectedBlocks = [1 : i32], handshake.name = "mem_controller0"} : (!handshake.channel<i5>) -> !handshake.channel<i32>
    %b_end = mem_controller[%b : memref<24xi32>] %b_start (%stores, %where, %what) %ends#1 {connectedBlocks = [1 : i32], handshake.name = "mem_controller1"} : (!handshake.channel<i32>, !handshake.channel<i5>, !handshake.channel<i32>) -> ()
    %zero = constant %s#0 {handshake.bb = 0 : ui32, handshake.name = "constant0", value = 0 : i32} : <>, <i32>
    %first = non_spec %zero {handshake.bb = 1 : ui32, handshake.name = "non_spec0"} : !handshake.channel<i32> to !handshake.channel<i32, [spec: i1]>
    %enter = non_spec %s#1 {handshake.bb = 1 : ui32, handshake.name = "non_spec1"} : !handshake.control<> to !handshake.control<[spec: i1]>
    %control, %from = control_merge [%enter, %again] {handshake.bb = 1 : ui32, handshake.name = "control_merge0"} : [<[spec: i1]>, <[spec: i1]>] to <[spec: i1]>, <i1, [spec: i1]>
    %c:3 = fork [3] %control {handshake.bb = 1 : ui32, handshake.name = "fork1"} : <[spec: i1]>
    %index = mux %from [%first, %onward] {handshake.bb = 1 : ui32, handshake.name = "mux0"} : <i1, [spec: i1]>, [<i32, [spec: i1]>, <i32, [spec: i1]>] to <i32, [spec: i1]>
    %i:2 = fork [2] %index {handshake.bb = 1 : ui32, handshake.name = "fork2"} : <i32, [spec: i1]>
    %short = trunci %i#0 {handshake.bb = 1 : ui32, handshake.name = "trunci0"} : <i32, [spec: i1]> to <i5, [spec: i1]>
    %at:2 = fork [2] %short {handshake.bb = 1 : ui32, handshake.name = "fork11"} : <i5, [spec: i1]>
    %asked, %element = load[%at#0] %loaded {handshake.bb = 1 : ui32, handshake.name = "load0"} : <i5, [spec: i1]>, <i32>, <i5>, <i32, [spec: i1]>
    %e:2 = fork [2] %element {handshake.bb = 1 : ui32, handshake.name = "fork3"} : <i32, [spec: i1]>
    %square = muli %e#0, %e#1 {handshake.bb = 1 : ui32, handshake.name = "muli0"} : <i32, [spec: i1]>
    %q:2 = fork [2] %square {handshake.bb = 1 : ui32, handshake.name = "fork4"} : <i32, [spec: i1]>
    %count = constant %c#0 {handshake.bb = 1 : ui32, handshake.name = "constant1", value = 1 : i32} : <[spec: i1]>, <i32, [spec: i1]>
    %stores = spec_commit[%stay#0] %count {handshake.bb = 1 : ui32, handshake.name = "spec_commit0"} : !handshake.channel<i32, [spec: i1]>, !handshake.channel<i32>, <i1>
    %address = spec_commit[%stay#1] %at#1 {handshake.bb = 1 : ui32, handshake.name = "spec_commit1"} : !handshake.channel<i5, [spec: i1]>, !handshake.channel<i5>, <i1>
    %value = spec_commit[%stay#2] %q#0 {handshake.bb = 1 : ui32, handshake.name = "spec_commit2"} : !handshake.channel<i32, [spec: i1]>, !handshake.channel<i32>, <i1>
    %where, %what = store[%address] %value {handshake.bb = 1 : ui32, handshake.name = "store0"} : <i5>, <i32>, <i5>, <i32>
    %k0 = source {handshake.bb = 1 : ui32, handshake.name = "source0"} : <[spec: i1]>
    %limit = constant %k0 {handshake.bb = 1 : ui32, handshake.name = "constant2", value = 900 : i32} : <[spec: i1]>, <i32, [spec: i1]>
    %below = cmpi slt, %q#1, %limit {handshake.bb = 1 : ui32, handshake.name = "cmpi0"} : <i32, [spec: i1]>
    %k1 = source {handshake.bb = 1 : ui32, handshake.name = "source1"} : <[spec: i1]>
    %one = constant %k1 {handshake.bb = 1 : ui32, handshake.name = "constant3", value = 1 : i32} : <[spec: i1]>, <i32, [spec: i1]>
    %next = addi %i#1, %one {handshake.bb = 1 : ui32, handshake.name = "addi0"} : <i32, [spec: i1]>
    %guess, %issue, %history, %commit = speculator[%c#1] %below {fifoDepth = 8 : ui32, handshake.bb = 1 : ui32, handshake.name = "speculator0"} : <[spec: i1]>, <i1, [spec: i1]>, <i1, [spec: i1]>, <i2>, <i2>, <i1>
    %g:4 = fork [4] %guess {handshake.bb = 1 : ui32, handshake.name = "fork5"} : <i1, [spec: i1]>
    %is:2 = fork [2] %issue {handshake.bb = 1 : ui32, handshake.name = "fork6"} : <i2>
    %hs:2 = fork [2] %history {handshake.bb = 1 : ui32, handshake.name = "fork7"} : <i2>
    %guessed, %known = speculating_branch[%g#0] %g#1 {handshake.bb = 1 : ui32, handshake.name = "speculating_branch0"} : !handshake.channel<i1, [spec: i1]>, !handshake.channel<i1, [spec: i1]>, !handshake.channel<i1>, !handshake.channel<i1>
    sink %known {handshake.name = "sink0"} : <i1>
    %staying, %leaving = cond_br %guessed, %commit {handshake.bb = 1 : ui32, handshake.name = "cond_br0"} : <i1>, <i1>
    %stay:3 = fork [3] %staying {handshake.bb = 1 : ui32, handshake.name = "fork8"} : <i1>
    %leave:2 = fork [2] %leaving {handshake.bb = 1 : ui32, handshake.name = "fork9"} : <i1>
    %saved = spec_save_commit[%is#0, %hs#0] %next {fifoDepth = 8 : ui32, handshake.bb = 1 : ui32, handshake.name = "spec_save_commit0"} : !handshake.channel<i32, [spec: i1]>, <i2>, <i2>
    %token = spec_save_commit[%is#1, %hs#1] %c#2 {fifoDepth = 8 : ui32, handshake.bb = 1 : ui32, handshake.name = "spec_save_commit1"} : !handshake.control<[spec: i1]>, <i2>, <i2>
    %onward, %last = cond_br %g#2, %saved {handshake.bb = 1 : ui32, handshake.name = "cond_br1"} : <i1, [spec: i1]>, <i32, [spec: i1]>
    %again, %out = cond_br %g#3, %token {handshake.bb = 1 : ui32, handshake.name = "cond_br2"} : <i1, [spec: i1]>, <[spec: i1]>
    %result = spec_commit[%leave#0] %last {handshake.bb = 2 : ui32, handshake.name = "spec_commit3"} : !handshake.channel<i32, [spec: i1]>, !handshake.channel<i32>, <i1>
    %over = spec_commit[%leave#1] %out {handshake.bb = 2 : ui32, handshake.name = "spec_commit4"} : !handshake.control<[spec: i1]>, !handshake.control<>, <i1>
    %ends:2 = fork [2] %over {handshake.bb = 2 : ui32, handshake.name = "fork10"} : <>
    end {handshake.bb = 2 : ui32, handshake.name = "end0"} %result, %a_end, %b_end, %s#2 : <i32>, <>, <>, <>
  }
}
