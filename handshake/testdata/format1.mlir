handshake.func @loop(%n: !handshake.channel<i8>, %start: !handshake.control<>) -> (!handshake.channel<i8>, !handshake.control<>) attributes {bufplace.format = 1 : i64, handshake.cfdfc = #handshake<cfdfcToBBList {"0" = [1 : ui32]}>, handshake.cfdfcThroughput = #handshake<cfdfcThroughput {"0" = 2.000000e-01 : f64}>, handshake.cfdfcToBBList = #handshake<cfdfcToBBList {"0" = [1 : ui32]}>, handshake.tp = #handshake<cfdfcThroughput {"0" = 2.000000e-01 : f64}>} {
  %first = br %n {bufplace.decided = {"0" = "[0,0], [0,0], 0"}, handshake.bb = 0 : ui32, handshake.bufProps = #handshake<bufProps{"0": [0,0], [0,0], 0, 0.000000e+00, 0.000000e+00, 0.000000e+00}>, handshake.name = "br0"} : <i8>
  %x = merge %first, %again {handshake.bb = 1 : ui32, handshake.name = "merge0"} : <i8>
  %tick = source {handshake.bb = 1 : ui32, handshake.name = "source0"} : <>
  %three = constant %tick {handshake.bb = 1 : ui32, handshake.name = "constant0", value = -3 : i8} : <>, <i8>
  %buffer0 = buffer %three, bufferType = FIFO_BREAK_DV, numSlots = 2, dvLatency = 1 {handshake.bufProps = #handshake<bufProps{"0": [0,5], [0,inf], 0, 0.0, 0.0, 0.0}>, handshake.name = "buffer1"} : <i8>
  %buffer2 = buffer %x, bufferType = ONE_SLOT_BREAK_DV, numSlots = 1, dvLatency = 1 {bufplace.added, handshake.bb = 1 : ui32, handshake.name = "buffer2"} : <i8>
  %buffer3 = buffer %buffer2, bufferType = ONE_SLOT_BREAK_R, numSlots = 1, dvLatency = 0 {bufplace.added, handshake.bb = 1 : ui32, handshake.name = "buffer3"} : <i8>
  %buffer4 = buffer %buffer0, bufferType = FIFO_BREAK_NONE, numSlots = 3, dvLatency = 0 {bufplace.added, handshake.bb = 1 : ui32, handshake.name = "buffer4"} : <i8>
  %y = muli %buffer3, %buffer4 {bufplace.decided = {"0" = "[1,1], [1,1], 1", "1" = "[3,3], [2,2], 0"}, handshake.bb = 1 : ui32, handshake.name = "muli0", handshake.bufProps = #handshake<bufProps{"0": [1,1], [1,1], 1, 0.000000e+00, 0.000000e+00, 0.000000e+00, "1": [3,3], [2,2], 0, 2.500000e-01, 5.000000e-01, 0.000000e+00}>, bufplace.user = "#handshake<bufProps{\"1\": [1, 9], [0, 4], 0, 0.25, 0.5, 0.0}>", latency = 4 : i64} : <i8>
  %z:3 = fork [3] %y {handshake.bb = 1 : ui32, handshake.name = "fork0"} : <i8>
  %go = cmpi ult, %z#0, %z#1 {handshake.bb = 1 : ui32, handshake.name = "cmpi0"} : <i8>
  %again, %out = cond_br %go, %z#2 {handshake.bb = 1 : ui32, handshake.name = "cond_br0"} : <i1>, <i8>
  end {bufplace.decided = {"1" = "[0,0], [0,0], 0"}, handshake.bb = 2 : ui32, handshake.bufProps = #handshake<bufProps{"1": [0,0], [0,0], 0, 0.000000e+00, 0.000000e+00, 0.000000e+00}>, handshake.name = "end0"} %out, %start : <i8>, <>
}
