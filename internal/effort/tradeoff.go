package effort

// The values of this file tune the period search and the trade-off of speed against area. They were chosen by
// trial on the corpus of docs/performance.md.

// LeastSlack is in percent, and gives up no loop cycles. Unlike no slack at all, it drops the secondary objectives.
const LeastSlack = 1e-9

// SlackPoints are the slacks, in percent, at which speed is traded for area. One search at the slack that was
// asked for could come out larger than one at less. A choice among fixed points cannot.
var SlackPoints = []float64{
	0, LeastSlack, 1, 2, 5, 10, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 300, 500, 1000, 3000, 1e6,
}

// Each point is a whole search, so a larger circuit gets fewer.
var (
	FewSlackPoints    = []float64{0, LeastSlack, 5, 10, 25, 50, 100, 200, 500, 1e6}
	FewestSlackPoints = []float64{0, LeastSlack, 25, 100, 1e6}
)

// The channels of all loops together, above which a circuit's probes and slack points do without HiGHS,
// above which it has FewSlackPoints, and above which it has FewestSlackPoints.
const (
	SolvedLinks   = 150
	ManyLinks     = 400
	VeryManyLinks = 1000
)

// HopelessArea is how many times a budget the slowest point may be, for the others to be worth placing.
const HopelessArea = 1.25

// DepthStep is the part of its entries that an LSQ keeps in each step towards a budget of LUTs.
const DepthStep = 0.8

// The period search.
const (
	// PeriodProbes is the most periods that are tried, and Breakpoints the most that are listed.
	PeriodProbes = 24
	FewestProbes = 3
	Breakpoints  = 16
	// FewestDefaultProbes takes the place of FewestProbes in a search that nobody asked for, and that has no goal.
	FewestDefaultProbes = 2
	// ProbeLinks are shared among the probes, each of which takes as many as the loops have channels.
	// DefaultProbeLinks are for a search that nobody asked for, because the preferred period cannot be kept.
	ProbeLinks        = 12000
	DefaultProbeLinks = 3000
	// A probe under a budget of area places at several slacks, and so counts as ProbesPerBudgetProbe.
	ProbesPerBudgetProbe = 2
	// With inputs, periods whose time is within FinalistReach of the best are simulated too. Each costs as much as
	// ProbesPerFinalist.
	FinalistReach     = 1.25
	ProbesPerFinalist = 4
	// FinalistWork is for one run of each of those on the inputs. It leaves none to a run of over 100,000 cycles.
	FinalistWork Work = 12e6
	// A span that is wider than NarrowSpan is halved, at no more than LongestStep times its first period.
	NarrowSpan  = 1.08
	LongestStep = 1.5
	// PeriodPrecision is the part of the run time that is not worth another probe.
	PeriodPrecision = 0.005
	// LastSpan is how many times its breakpoint a period may be. Loops that meet, or ready paths, may gain until then.
	LastSpan = 8
	// AreaFinalists are simulated when the area is bounded, since each then takes a search at every slack point.
	AreaFinalists = 4
	// Where no loop runs, only a simulation can tell periods apart. It gets LooplessPeriods, each LooplessStep
	// times the one before.
	LooplessPeriods = 8
	LooplessStep    = 1.25
)
