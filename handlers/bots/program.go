package bots

import (
	"context"
	"errors"
	"time"

	"kalah/ai/match"
)

// program is a bot that reads each request as a line of its standard input,
// and writes each answer as a line of its standard output.
type program struct {
	child
	times Times
}

func (p *program) Play(ctx context.Context, r match.Request) (match.Answer, error) {
	return p.turn(r, p.start, func(fresh bool) (match.Answer, error) {
		pits, err := p.ask(ctx, r, fresh)
		return match.Answer{Pits: pits}, err
	})
}

func (p *program) start() error {
	if err := p.launch(); err != nil {
		return err
	}
	p.converse(p.process.Stdout, p.process.Stdin)
	return nil
}

func (p *program) ask(ctx context.Context, r match.Request, fresh bool) (pits []int, _ error) {
	select { // a line too many would be taken for this answer, and each answer for the next
	case line, open := <-p.talk.lines:
		if open {
			return nil, match.Forfeitf("wrote a line that nothing asked for: %.80q; its standard output is only for answers", line)
		}
	default:
	}

	question, err := encodeRequest(r, p.times.forMove(r))
	if err != nil {
		return nil, err
	}
	allowed := p.times.forAnswer(r, fresh)
	deadline := time.NewTimer(allowed)
	defer deadline.Stop()
	p.send(append(question, '\n'))
	line, err := p.receive(ctx, deadline.C)
	switch {
	case errors.Is(err, errLate) && fresh:
		return nil, match.Forfeitf("was late: no first answer within %v; does it end the line and flush its output?", allowed-grace)
	case errors.Is(err, errLate):
		return nil, match.Forfeitf("was late: no answer within %v", allowed-grace)
	case err != nil:
		return nil, err
	}
	return decodeAnswer(line)
}
