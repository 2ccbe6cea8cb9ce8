package effort

// ProfileOvertime is what the run that counts a profile may take after a timeout: 125,000 cycles of a small circuit,
// in about half a second. The longest run of the corpus that has been through RTL simulation has 89,000.
const ProfileOvertime Work = 15e6

// These keep the search linear in circuits far larger than real kernels. They were chosen on generated ones.
const (
	// ChannelsPerMove gives the repair of a violating path more than [WalkMoves] in a large subproblem.
	ChannelsPerMove = 4
	// ColdLinksToDefer is the size from which the loops that never run are kept live only after the others are fast.
	ColdLinksToDefer = 50000
	// MergeSteps and MergeStepsPerChannel bound the search around the registers between subproblems.
	MergeSteps           = 1 << 23
	MergeStepsPerChannel = 50
)

// EarlyRetimingUnits is the largest circuit whose mapped delays are estimated beside a search by the table's. In a
// larger one that would add to the peak of memory.
const EarlyRetimingUnits = 2000
