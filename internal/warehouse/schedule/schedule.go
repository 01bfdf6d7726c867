// Package schedule reads which job runs which scripts, and after which other
// jobs: from the files of Azkaban and Oozie, DataWorks descriptions and shell launchers.
package schedule

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/odpsfmt/odpsfmt/internal/embedded"
)

// Job is one thing that a scheduler starts.
type Job struct {
	Name string
	// Path is the scheduler's file that defines it. It is empty where the repository has
	// none: for a launcher or script that no known job runs, and for a job that is only waited for.
	Path string
	// Schedule is the flow or the cron expression that starts it. It is empty if unknown.
	Schedule string
	Waits    []*Job // as its file lists them
	Runs     []*Run // in order

	within      *Job   // the flow that it is part of
	parts       []*Job // of a flow
	embeds      string // the flow that a .job file runs
	inherited   []*Job // what the .job files that run its flow wait for
	conditional bool
	timing      string // what bears on its start besides Schedule, or in its place
	gates       []*Job // see Gates; nil until that is asked
	commands    []string
	handle      string // how another job's file refers to it
	waitsFor    []string
	id          string   // of a DataWorks node
	outputs     []string // by which a DataWorks node can be waited for
	// properties is equal for jobs whose commands have their placeholders filled in alike.
	properties string
	// session is equal for jobs whose commands run in the same surroundings.
	session string
}

// Before returns the jobs that must have ended for j to end.
func (j *Job) Before() []*Job {
	before := slices.Concat(j.Waits, j.parts, j.inherited)
	for flow := j.within; flow != nil; flow = flow.within {
		before = append(before, flow.Waits...)
	}
	return before
}

// Timing is equal for jobs that are started together and can wait for one another.
func (j *Job) Timing() string { return cmp.Or(j.timing, j.Schedule) }

// mostGates bounds the conditions that are told apart for one job.
const mostGates = 8

// Gates returns the jobs upstream of j that run on a condition, and so decide whether it runs.
func (j *Job) Gates() []*Job {
	if j.gates == nil {
		j.gates = []*Job{} // also ends a cycle
		var gates []*Job
		for _, other := range j.Before() {
			if gates = append(gates, other.Gates()...); other.conditional {
				gates = append(gates, other)
			}
		}
		slices.SortFunc(gates, func(a, b *Job) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Name, b.Name)) })
		if gates = slices.Compact(gates); len(gates) > mostGates {
			gates = []*Job{j}
		}
		j.gates = append(j.gates, gates...)
	}
	return j.gates
}

// File is what one file says about jobs. It keeps none of the file's text alive.
type File struct {
	path     string
	jobs     []*Job
	node     *dataWorksNode
	launcher *launcher
}

// IsFile reports whether a name is that of a scheduler's file. Of XML, only its content can tell.
func IsFile(name string) bool { return kindOf(name) != "" }

// The kinds of a scheduler's file.
const (
	flowKind     = ".flow"
	jobKind      = ".job"
	specKind     = ".spec.json"
	workflowKind = ".xml"
)

func kindOf(name string) string {
	for _, kind := range [...]string{flowKind, jobKind, specKind, workflowKind} {
		if strings.HasSuffix(strings.ToLower(name), kind) {
			return kind
		}
	}
	return ""
}

// Read reads a scheduler's file or a launcher. It returns nil for any other file.
func Read(path, text string) (file *File, err error) {
	file = &File{path: path}
	switch kindOf(path) {
	case flowKind:
		file.jobs, err = readFlow(path, text)
	case jobKind:
		file.jobs = readJob(path, text)
	case specKind:
		file.jobs, file.node, err = readSpec(path, text)
	case workflowKind:
		if file.jobs, err = readWorkflow(path, text); file.jobs == nil {
			return nil, err
		}
	default:
		if !embedded.IsHost(path) {
			return nil, nil
		}
		file.launcher = &launcher{path: path, outline: embedded.OutlineOf(text), runs: embedded.Open(text).Runs()}
	}
	if err != nil {
		return nil, err
	}
	return file, nil
}

// Plan is every job of a warehouse. Each script is run by at least one.
type Plan struct {
	Jobs []*Job
	runs map[string][]*Run
}

// Runs returns each time that a job runs the script at path.
func (p *Plan) Runs(path string) []*Run { return p.runs[path] }

// New links files to one another and to the scripts at some paths.
func New(files []*File, scripts []string) *Plan {
	x := expander{Plan: &Plan{runs: map[string][]*Run{}}, scripts: embedded.NewFiles(scripts), launchers: map[string]*launcher{}}
	byStem := map[string]string{}
	for _, script := range scripts {
		byStem[strings.TrimSuffix(script, path.Ext(script))] = script
	}
	for _, file := range files {
		if x.Jobs = append(x.Jobs, file.jobs...); file.launcher != nil {
			x.launchers[file.path] = file.launcher
		}
	}
	x.Jobs = append(x.Jobs, slices.Concat(linkJobFiles(files), linkSpecs(files))...)
	for _, file := range files {
		for _, job := range file.jobs {
			x.expandJob(job)
		}
		if script := byStem[file.path[:len(file.path)-len(kindOf(file.path))]]; file.node != nil && script != "" {
			x.expandNode(file.node, script)
		}
	}
	x.addUnscheduled(scripts)
	return x.Plan
}

// link sets what jobs wait for. It returns a stand-in for each one that find does not know.
func link(jobs []*Job, find func(job *Job, handle string) *Job) (missing []*Job) {
	standIns := map[string]*Job{}
	for _, job := range jobs {
		for _, handle := range job.waitsFor {
			other := find(job, handle)
			if other == nil {
				if standIns[handle] == nil {
					standIns[handle] = &Job{Name: handle, handle: handle}
					missing = append(missing, standIns[handle])
				}
				other = standIns[handle]
			}
			job.Waits = append(job.Waits, other)
		}
	}
	return missing
}

// AddWaits returns the text of a scheduler's file in which some of its jobs wait for
// more. It reports false if the file is written in a way that it cannot edit.
func AddWaits(path, text string, waits map[*Job][]*Job) (string, bool) {
	edit := map[string]func(string, map[*Job][]*Job) string{flowKind: editFlow, jobKind: editJob, specKind: editSpec}[kindOf(path)]
	if edit == nil {
		return text, false
	}
	edited := edit(text, waits)
	before, errBefore := Read(path, text)
	after, errAfter := Read(path, edited)
	if errBefore != nil || errAfter != nil || len(before.jobs) != len(after.jobs) {
		return text, false
	}
	wanted := map[[2]string][]string{}
	for job, others := range waits {
		wanted[job.key()] = handles(others)
	}
	for i, job := range before.jobs {
		expected := slices.Concat(job.waitsFor, wanted[job.key()])
		slices.Sort(expected)
		if !slices.Equal(expected, slices.Sorted(slices.Values(after.jobs[i].waitsFor))) || !slices.Equal(job.commands, after.jobs[i].commands) {
			return text, false
		}
	}
	return edited, true
}

// key tells j from the other jobs of its file.
func (j *Job) key() [2]string {
	flows := ""
	for flow := j.within; flow != nil; flow = flow.within {
		flows = flow.Name + ":" + flows
	}
	return [2]string{flows, j.Name}
}

func handles(jobs []*Job) []string {
	names := make([]string, len(jobs))
	for i, job := range jobs {
		names[i] = job.handle
	}
	return names
}

func lineEnding(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}
