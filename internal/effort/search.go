// Package effort holds the values that tune bufplace's searches, each with its origin, and the budget of
// simulation. All work is counted and never timed, so a result does not depend on the machine or its load.
package effort

// The values of this file tune the search for a placement. Unless its comment names another origin, a value was
// chosen by trial on the corpus of docs/performance.md.

// AreaPass is one search for less area. Each goes on from the result of the one before.
type AreaPass struct {
	// Rounds is the length of the local search, and Polish that of the search after each solution of HiGHS.
	Rounds, Polish int
	// Iterations scales the simplex iterations of each subproblem, and DiveSteps bounds the rounding.
	Iterations, DiveSteps int
	// Prove goes on to branch until the gap is closed.
	Prove bool
}

// UsesHiGHS reports whether the pass solves a relaxation.
func (p AreaPass) UsesHiGHS() bool { return p.DiveSteps > 0 }

// AreaPasses are run from the first: one at fast effort, two at normal effort, and all three at exact effort.
// So more effort never gives more area.
var AreaPasses = [...]AreaPass{
	{Rounds: 5},
	{Rounds: 12, Polish: 2, Iterations: 4200, DiveSteps: 20},
	{Rounds: 100, Polish: 20, DiveSteps: 100, Prove: true},
}

// ProbePass takes the place of those in a search that is only to show the loop cycles.
var ProbePass = AreaPass{Rounds: 1}

// SizingPass looks for any slots that reach the IIs, where the built-in placer has found none.
var SizingPass = AreaPass{Iterations: 4200, DiveSteps: 20}

// Subproblems.
const (
	// GroupChannels is the size up to which loop nests are solved together. Apart, neither sees the paths between them.
	GroupChannels = 300
	// MergePasses is the most steps of the local search from each register between two subproblems.
	MergePasses = 20
)

// The work of HiGHS.
const (
	// CutRounds bounds the rounds of path rows in a stage's first relaxation, and DiveCutRounds in each step of a dive.
	CutRounds     = 30
	DiveCutRounds = 2
	// DiveSure is the value from which a dive fixes a register along with the largest.
	DiveSure = 0.66
	// RelaxedRows is the largest area model that is tried without the aim of a proof. A first solve takes an
	// iteration for every two or three rows, so a larger one would run out of them.
	RelaxedRows = 15000
	// Where buffers take time, a relaxation cannot see the delays of FIFOs, and gains less. It gets at most
	// TimedRelaxedRows and TimedAreaWork, in iterations times rows, and no further round of path rows after one
	// that has raised it by less than TimedCutGain.
	TimedRelaxedRows = 4000
	TimedAreaWork    = 5_000_000
	TimedCutGain     = 0.01
	// Each loop adds a LoopsPerAllowance-th to a subproblem's iterations, up to MostAllowances times as many.
	// Loops that share channels make the relaxation more fractional.
	LoopsPerAllowance = 4
	MostAllowances    = 4
	// ThroughputWork is simplex iterations times rows. The largest real kernels take a fiftieth of it.
	ThroughputWork = 4e8
	// Where buffers take time, the relaxation gets TimedWork. Branching gets GainIterations times the fraction of
	// the loop cycles that may be gained, up to MostIterations, which take about a second. A gain below
	// LeastGain is not looked for.
	TimedWork      = 2e6
	GainIterations = 8000
	MostIterations = 1000
	LeastGain      = 0.005
	// Nor is one in a subproblem of over BranchedChannels, where the root node alone takes half a second.
	BranchedChannels = 300
	// BranchRounds of path rows and ThroughputNodes only end the search on contrived circuits.
	BranchRounds    = 200
	ThroughputNodes = 20000
	// AreaNodes bounds each round of branching on area, unless that is to be proved.
	AreaNodes = 200
	// By profiles of HiGHS, the start of a solve costs one iteration for every RowsPerIteration rows, and a
	// node costs IterationsPerNode.
	RowsPerIteration  = 15
	IterationsPerNode = 20
)

// The walk that repairs paths and cycles.
const (
	// WalkMoves is the most moves of a walk, and WalkTenure the steps for which a move may not be taken back.
	WalkMoves  = 200
	WalkTenure = 3
	// RepairNoise lets a repair take an option that is that many times dearer than the best.
	RepairNoise = 30.0
	// Walks are tried at each II, and WalksToLive for a loop that has none yet.
	Walks       = 4
	WalksToLive = 40
	// Where buffers take time, there are GainWalks times the fraction of the loop cycles at stake, up to MostWalks.
	GainWalks = 200
	MostWalks = 24
	// ShortenWalks are tried at each length of a recurrence through memory. The last length always fails, so
	// they cost time. A select's shortcut is rare and may have a single way to be registered, so it gets ShortcutWalks.
	ShortenWalks  = 2
	ShortcutWalks = 64
	// WalkSteps and WalkStepsPerChannel bound all the walks of a subproblem, so that they stay linear in its size.
	WalkSteps           = 1 << 25
	WalkStepsPerChannel = 1500
	// After TimedWalkSteps of a search for throughput where buffers take time, each lower II gets only one walk.
	TimedWalkSteps = 1 << 21
	// A search that goes on from another schedules afresh where a loop's bound is below RescheduledII of what it was.
	RescheduledII = 0.8
	// SpareSlotCost is the fraction of its area that a slot is thought to cost when a register takes it over.
	SpareSlotCost = 0.2
	// UnsizedSlotCost stands for a slot's area in a walk for throughput. A move itself costs 1.
	UnsizedSlotCost = 10
	// SlowFIFOPenalty multiplies the cost of slots whose own delay would make some path too slow.
	SlowFIFOPenalty = 16
)

// Penalties multiply the cost of a move, where buffers take time. One that is 0 is not looked for.
type Penalties struct {
	// OwnDelay is for a new register that makes another path too slow, and Latency for one that slows a loop.
	OwnDelay, Latency float64
	// OffCycle and OffPath are for taking a register that some path needs off a slow cycle, or off a violating path.
	OffCycle, OffPath float64
	// DisplacedSlot is for each slot that has to move to another channel.
	DisplacedSlot float64
}

// A walk for throughput must above all break nothing. One for area does better with the cheapest register.
var (
	SpeedPenalties = Penalties{OwnDelay: 100, Latency: 100, OffCycle: 100, OffPath: 4, DisplacedSlot: 1}
	AreaPenalties  = Penalties{Latency: 4, OffCycle: 4, OffPath: 4, DisplacedSlot: 2}
)

// Simulated annealing for area.
const (
	// RepairMoves is the most registers that one step moves.
	RepairMoves = 12
	// FirstTemperature is a fraction of the area of an average buffer.
	FirstTemperature = 0.3
	// A step's repair is given up once it has added RepairGains times the area that the step took away, and
	// RepairFIFOs of the widest FIFO's first slots.
	RepairGains = 3
	RepairFIFOs = 2
	// SpareBuffers lengthens the search of a small circuit, where that costs little.
	SpareBuffers = 6
	// WorkPerChannel is allowed for each round. In a large subproblem each step costs more and gains less, so
	// channels beyond the first FullChannels count for an eighth.
	WorkPerChannel = 400
	FullChannels   = 600
	// TradeRounds price a trade of speed for area, and ColdRounds the speed of a loop that the profile never enters.
	TradeRounds = 1
	ColdRounds  = 1
	// ColdSlack is the fraction of a slack that goes to the loops which seldom run, unpriced.
	ColdSlack = 0.1
	// FirstTradeRounds give the placement that trades are priced from.
	FirstTradeRounds = 3
	// ColdSlots is what that speed may cost: a slot on this fraction of the loop's channels.
	ColdSlots = 0.5
)

// Bounds that keep the search linear in circuits far larger than real kernels, which never reach them.
const (
	// ReserveSteps are for the long searches for cycles in one step of annealing. A pass over all channels gets
	// ReservePerChannel more for each.
	ReserveSteps      = 1 << 20
	ReservePerChannel = 400
	// ShortSearchSteps are enough to look round an edge, but not along a whole loop or through a wide fork.
	ShortSearchSteps = 128
	// A channel's row of registers is at most StageBudget over the circuit's channels, but may always have
	// LeastStages. A FIFO holds the rest, since a pipeline's slots grow with the square of its length.
	StageBudget = 1 << 19
	LeastStages = 16
	// StepsAfterTimeout and LinksAfterTimeout take some hundredths of a second, and finish a small circuit.
	StepsAfterTimeout = 1 << 18
	LinksAfterTimeout = 20000
)

// The search for the least period that an error names, where buffers take time.
const (
	// PeriodSteps double in length, from FirstPeriodStep of the period. PeriodBisections then halve the last.
	PeriodSteps      = 8
	FirstPeriodStep  = 1.0 / 64
	PeriodBisections = 3
)

// Sizes at which the model changes its method. None changes a result's quality in a real kernel, by profiles of
// generated circuits.
const (
	// ManyPins is the size from which an STA keeps the measurements that a change leaves alone.
	ManyPins = 4000
	// NearbyPins is how deep an STA first looks for a violating path.
	NearbyPins = 200
	// WideFork is the number of arcs from which a search among them goes on where it last stopped.
	WideFork = 512
	// PathLabels bounds the paths kept at a pin in the search for rows. One is enough when all values are whole.
	PathLabels = 8
	// LinksToSplit is the size of a loop from which its II is first found on the edges that run with the tokens.
	LinksToSplit = 2000
	// LinksToReorder is the size of a loop from which a search through all of it for each link would take too long.
	LinksToReorder = 1200
	// LinksToPrune is the number of links from which it pays to leave out the loops that are always live. Those of a
	// deep nest repeat each other's channels many times over.
	LinksToPrune = 20000
	// CycleStepsPerLink bound the listing of the cycles that no loop has. Past it, all are taken to need a check.
	CycleStepsPerLink = 100
	// SingleSteps are taken from a loop's bound before its modulo scheduling doubles them.
	SingleSteps = 4
	// CountedSlots is as many as a linear constraint may ask of one channel, and so of those beside it.
	CountedSlots = 1024
)

const (
	// LongInnerLoops are so many cycles that one more for the loop around them is at most 1%.
	LongInnerLoops = 100
	// LongTimedInnerLoops take their place where buffers take time. An II of 1 in the outer loop then adds half again
	// to the buffers' area, which by CyclePrice is worth a tenth of the cycles.
	LongTimedInnerLoops = 10
)
