package main

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/git-sweep/git-sweep/hooks"
	"github.com/git-sweep/git-sweep/ignore"
	"github.com/git-sweep/git-sweep/internal/names"
	"github.com/git-sweep/git-sweep/internal/nofollow"
	"github.com/git-sweep/git-sweep/sweep"
	"github.com/git-sweep/git-sweep/sweep/config"
)

func (s *session) planInit(ctx context.Context, withHook bool) (*initReport, error) {
	defer s.working("Looking").Stop()
	step, err := s.initConfigStep(ctx)
	if err != nil {
		return nil, err
	}
	r := &initReport{envelope: newEnvelope(resultPlan), Root: s.project.Root, Steps: []initStep{step}}
	if _, err := s.project.Dir.Lstat(".context"); !nofollow.Missing(err) {
		r.Steps = append(r.Steps, s.initIgnoreStep(ctx))
	}
	if withHook && s.project.Repo != nil {
		setup, err := hooks.Inspect(ctx, s.project.Repo)
		if err != nil {
			return nil, err
		}
		r.Hook = &setup
		r.Steps = append(r.Steps, s.initHookStep(ctx, r.Hook))
	}
	return r, nil
}

func (s *session) initConfigStep(ctx context.Context) (initStep, error) {
	step := initStep{Step: "config", Path: config.FileName, Status: initPresent, purpose: "settings for what was found here"}
	if _, err := s.project.Dir.Lstat(config.FileName); !nofollow.Missing(err) {
		return step, err
	}
	o, err := s.resolve(&selection{targets: ordinary()})
	if err != nil {
		return step, err
	}
	o.Purpose = sweep.ForStatus
	plan, err := s.build(ctx, o)
	if err != nil {
		return step, err
	}
	step.Status = initPlanned
	step.Content = config.Starter(plan.Items)
	step.write = func() error {
		return s.project.Dir.WriteFile(config.FileName, nofollow.Attributes{Mode: 0o644}, nofollow.Bytes([]byte(step.Content)))
	}
	return step, nil
}

func (s *session) initIgnoreStep(ctx context.Context) initStep {
	step := initStep{Step: "ignore", Path: ignore.File, Status: initPresent, purpose: "one more line, to keep review runs out of commits"}
	switch state, err := ignore.Check(ctx, s.project.Root); {
	case err != nil:
		step.Status = initFailed
		step.Problem = err.Error()
	case state.Status == ignore.Unprotected || state.Line == 0:
		step.Status = initPlanned
		step.Content = ignore.Entry + "\n"
		step.write = func() error {
			_, err := ignore.Ensure(ctx, s.project.Root)
			return err
		}
	}
	return step
}

func (s *session) initHookStep(ctx context.Context, setup *hooks.Setup) initStep {
	step := initStep{Step: "hook", Path: setup.Path, Status: initPresent, purpose: "stops commits of agents' local files"}
	if rel, inside := names.Relative(s.project.Root, setup.Path); inside {
		step.Path = rel
	}
	if setup.File != "" {
		step.Path = filepath.ToSlash(setup.File)
	}
	switch setup.State {
	case hooks.Manual:
		step.Status = initManual
		step.Content = setup.Lines
	case hooks.Absent:
		step.Status = initPlanned
		step.Content = hooks.Script
		step.write = func() (err error) {
			*setup, _, err = hooks.Install(ctx, s.project.Repo)
			if err == nil && setup.State == hooks.Manual {
				return errors.New("another hook has appeared there; run init again")
			}
			return err
		}
	case hooks.Installed, hooks.Managed:
	}
	return step
}
