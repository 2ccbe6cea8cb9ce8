package effort

// The values of this file bound the proofs about handshakes. Each was chosen by trial on the corpus of
// docs/performance.md.

const (
	// ProofWork is for one search of a design's states. A proof makes a few.
	ProofWork Work = 6e6
	// WindowWork is for the search of one loop nest by itself.
	WindowWork Work = 2e6
	// WindowsWork is for those of all nests together.
	WindowsWork Work = 12e6
	// RecheckScale lets a design that was made rigid take more work than the search that found what is idle.
	RecheckScale Scale = 2
	// LivenessWork is for one search for a deadlock or a clash, which a user has asked for.
	LivenessWork Work = 50e6
	// GatesPerWork are evaluated, 64 steps at a time, while the simulator runs one unit for a cycle.
	GatesPerWork = 10
	// LargestQueuedNest is the most units of a loop nest with an LSQ that are searched whole. No larger one finished.
	LargestQueuedNest = 40
	// LargestProof is the most channels, slots and pipeline stages that a proof is begun on. It keeps each step that
	// cannot be interrupted within a second. A larger design's work would cover a dozen of its nests at most.
	LargestProof = 50_000
)

const (
	// CounterBits is the size of the signed numbers that a proof follows through arithmetic. So it knows that a loop
	// from 0 runs 16 times, or its trip count if that is less, and lets it end at any time after.
	CounterBits = 5
	// ControlBits is the size of the numbers that it follows within a unit, such as a count of stores.
	ControlBits = 10
	// VarietyStates are looked at to tell which loops make a search too large.
	VarietyStates = 2000
	// VarietyShare of the most different states is enough for a loop to be blamed.
	VarietyShare = 0.25
)

// MergerTries is how many critical paths of a rigid design are rid of their mergers.
const MergerTries = 12

// Balancing latencies.
const (
	// BalanceWork is for all the schedules of one run. One constraint looked at is 1.
	BalanceWork Work = 30e6
	// BalanceProofWork is for the proofs and runs of all the balanced designs. Few that need more turn out smaller.
	BalanceProofWork Work = 50e6
	// BalancePeriods is how many clocks one schedule is tried for.
	BalancePeriods = 3
	// BalanceSlowdown is the most cycles that a balanced design may take, over those of the elastic one.
	BalanceSlowdown = 1.03
	// FaithfulTrace is how many times as long as its trace a run may be, for the trace to tell its cycles.
	FaithfulTrace = 2
)
