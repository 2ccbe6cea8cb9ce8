package effort

// The values of this file tune the searches by simulation. Unless its comment names another origin, a value was
// chosen by trial on the corpus of docs/performance.md.

// The scales of the three efforts.
const (
	FastScale   Scale = 0.25
	NormalScale Scale = 1
	ExactScale  Scale = 4
)

// Allowances of work. Those of the judge, of mending and of the rehearsal are the same at every effort.
const (
	// RunWork is the budget of a whole run: a backstop, above the sum of the allowances that a run draws.
	RunWork Work = 6000e6
	// SampleWork is what the judge spends on the trace of an ordinary circuit, beside building the machine.
	SampleWork Work = 4e6
	MendWork   Work = 400e6
	// RehearsalWork is not begun on unless one run of the trace takes at most RehearsalRunWork.
	RehearsalWork    Work = 60e6
	RehearsalRunWork Work = 1.1e6
	// ForwardingWork bounds a run that looks for loads which take their data from a store in the LSQ.
	ForwardingWork Work = 40e6
	// QueueWork is for the depths of LSQs, and TradeWork for the slots that can stand in for entries.
	QueueWork Work = 500e6
	TradeWork Work = 300e6
	// RefineWork includes AnnealWork. GuardWork is for timing the loops that the inputs may skip.
	RefineWork Work = 300e6
	AnnealWork Work = 14e6
	GuardWork  Work = 30e6
	// SlackStepScale is the part of refining's allowances that each step of its slack gets.
	SlackStepScale Scale = 0.05
)

// What things cost in work, by profiles of the simulator and of refining.
const (
	// BusyUnits work at a time, or else those of the largest block. Idle units cost nothing.
	BusyUnits = 120
	// SimulatedGates are evaluated for one unit of work.
	SimulatedGates = 1
	// SetupWork builds the machine, CheckWork checks the paths, and MoveWork makes a move. Each is for one unit.
	SetupWork Work = 250
	CheckWork Work = 60
	MoveWork  Work = 10
	// DepthsCheckScale times SetupWork builds the model of other depths, and checks a design in it.
	DepthsCheckScale Scale = 4
	// LinkWork finds an II, for one link of the loop.
	LinkWork Work = 20
)

// Traces.
const (
	// InnerRounds is the most rounds of an innermost loop, and OuterRounds that of a loop around nests.
	InnerRounds = 32
	OuterRounds = 2
	// A loop between those gets enough rounds for NestRounds of its inner loops, within the two bounds.
	NestRounds        = 64
	LeastMiddleRounds = 3
	MostMiddleRounds  = 12
	// TraceBlocks is the most blocks in a trace.
	TraceBlocks = 2000
	// BranchNoise keeps branches from falling into a rhythm that no data would have.
	BranchNoise = 3
	// LoopRounds time one loop by itself.
	LoopRounds = 256
)

// CoveringRounds are the most rounds of an innermost loop in each trace that the judge adds for a circuit with
// fast token delivery or speculation. Short loops show the faults of starting and ending, and long ones the tokens that pile up.
var CoveringRounds = [...]int{1, 2, 3, 4, 6, 12, 48}

// The random traces that follow those.
const (
	RandomTraces = 21
	// ReturnTraces, of ReturnRounds each, take their place where a function may return before its last store,
	// since a run tries only one ending. The rarest early return that was seen came on one trace in 40.
	ReturnTraces = 280
	ReturnRounds = 6
	// The inner loops of a nest take about SteeringRounds in one of them, or RacingRounds under speculation,
	// whose races show only after certain runs of right and wrong predictions.
	SteeringRounds = 40
	RacingRounds   = 400
	// LongestOdds is how many times as likely one way of a branch may be as the other.
	LongestOdds = 8
)

// RandomRounds are the most rounds of an innermost loop in those traces, in turn.
var RandomRounds = [...]int{2, 5, 7, 9, 14, 30, 200}

// Mending.
const (
	// EnduranceRounds confirm that the slots which end a hang do not merely put it off.
	EnduranceRounds = 200
	// MostEndDelay bounds the registers that hold back the end of control, and EndMargin more are added. The sum is
	// well below the cycles of the long loops in the judge's traces, so that it cannot hide one.
	MostEndDelay = 12
	EndMargin    = 2
	// MendReach is how many channels upstream of a fault are tried.
	MendReach = 8
)

// MendDepths are the slots that are tried on every channel against a hang, and MendDelays the registers that are
// tried on one channel against an access that comes too soon.
var (
	MendDepths = [...]int{1, 2, 4, 8}
	MendDelays = [...]int{1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64}
)

// RaceSteps are the slots or registers that are tried on one channel against a race between speculative units.
var RaceSteps = [...]int{1, 2, 3, 4, 6, 8, 12, 16, 24}

// RaceReach is how many channels downstream of a unit that stalls are offered slots.
const RaceReach = 4

// Speed against area.
const (
	// CyclePrice says that 1% fewer cycles are worth 4% more area in buffers. Those are about a quarter of
	// a circuit's LUTs and flip-flops, by docs/hardware.md.
	CyclePrice = 4
	// ShallowSlots and DeepSlots are put on every channel, to see what slots can gain.
	ShallowSlots = 2
	DeepSlots    = 16
)

// The rehearsal.
const (
	// TraceTrust is the part of a gain on made-up data that real data is expected to show.
	TraceTrust = 0.75
	// TraceNoise and TraceNoiseCycles are how far a short trace may be off, so no smaller gain is looked for.
	TraceNoise       = 0.025
	TraceNoiseCycles = 5
	// ForgoneGain is the part of the gain that is given up to free many channels at once.
	ForgoneGain = 0.125
	// SlotSearches bounds how often a search for slots leaves out channels on which they miss the period.
	SlotSearches = 4
)

// TradePasses is the fewest runs of all trials that trading an LSQ's entry for slots is begun with.
const TradePasses = 20

// Refining.
const (
	// RefineRuns is the fewest whole runs that refining is begun with. It needs four to time the start and confirm a result.
	RefineRuns = 6
	// ShortRunCycles are added to a run's, so that one cycle of a very short run is not worth any area.
	ShortRunCycles = 100
	// A result is to be within 1% or 2 cycles of any other placer's, which may have had slots to spare. So beyond
	// NearLoss and NearCycles over a run with such slots, SteepPrice takes the place of CyclePrice.
	NearLoss   = 0.009
	NearCycles = 2
	SteepPrice = 100
	// NegligibleLoss is the part of the cycles that is not worth looking for, or keeping slots for.
	NegligibleLoss = 0.001
	// ConditionPrice and AddressPrice are those of the slots for each, as parts of the dearest slot's.
	ConditionPrice = 0.1
	AddressPrice   = 0.5
	// No innermost loop may become more than GuardLoss slower, by the model or else over GuardRounds.
	GuardLoss   = 0.05
	GuardRounds = 48
	// AnnealSteps are for each unit, and are shared by the AnnealWalks. AnnealHeat is the rise in cost that
	// is often accepted at first.
	AnnealSteps = 60
	AnnealWalks = 2
	AnnealHeat  = 0.02
	// MostRepairs is the most registers that may take the place of one.
	MostRepairs = 4
)
