// Package api answers the playground page's requests. The server and the
// WebAssembly build both hand theirs to [API.Handle], so the two forms of the
// playground cannot differ.
//
// Requests and replies are JSON. The routes are listed in docs/playground.md.
package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/mapflags"
	"github.com/sapper/sapper/mapio"
)

// The bounds on one request.
const (
	MaxRequestBytes = 32 << 20
	TimeLimit       = 10 * time.Second
	memoryLimit     = 512 << 20
)

// An API holds no state of a page's, so any number of pages may share it.
type API struct {
	// Home is what a page without a link opens on; nil means the first preset.
	Home *Opened
}

// A Failure is the reply to a request that could not be answered.
type Failure struct {
	// Code is one of the constants below, for the page to translate.
	Code    string `json:"code"`
	Message string `json:"message"`
	// AllMissing names the files that the map needs, and that did not come with it. Missing is the first.
	AllMissing []string `json:"allMissing,omitempty"`
	Missing    string   `json:"missing,omitempty"`
	// Conflict is the field of [Rules] to turn off, if the message is of rules that do not go together.
	Conflict string `json:"conflict,omitempty"`
}

// The codes of a [Failure].
const (
	Invalid     = "invalid"
	NoSuchRoute = "route"
	TooLarge    = "size"
	OutOfTime   = "time"
	OutOfMemory = "memory"
)

// ErrTooLarge refuses a request of more than [MaxRequestBytes].
var ErrTooLarge = fmt.Errorf("the request is larger than %d MiB", MaxRequestBytes>>20)

var errNoSuchRoute = errors.New("there is no such route")

// Handle answers the request to a route such as "v1/solve". The reply is a
// [Failure] if, and only if, the code is not empty. The caller's context should
// end after [TimeLimit].
func (a API) Handle(ctx context.Context, route string, request []byte) (reply []byte, code string) {
	answer, err := a.dispatch(ctx, route, request)
	if err == nil {
		reply, err = json.Marshal(answer)
	}
	if err != nil {
		return Fail(err)
	}
	return reply, ""
}

func (a API) dispatch(ctx context.Context, route string, request []byte) (any, error) {
	if len(request) > MaxRequestBytes {
		return nil, ErrTooLarge
	}
	switch route {
	case "v1/open":
		return call(ctx, a.open, request)
	case "v1/identify":
		return call(ctx, identify, request)
	case "v1/solve":
		return call(ctx, solve, request)
	case "v1/trace":
		return call(ctx, trace, request)
	case "v1/save":
		return call(ctx, save, request)
	}
	return nil, fmt.Errorf("%w as %q", errNoSuchRoute, route)
}

func call[In, Out any](ctx context.Context, answer func(context.Context, In) (Out, error), request []byte) (any, error) {
	var in In
	if err := json.Unmarshal(request, &in); err != nil {
		return nil, fmt.Errorf("the request is malformed: %w", err)
	}
	return answer(ctx, in)
}

// Fail returns the reply that reports err, and its code.
func Fail(err error) (reply []byte, code string) {
	switch code = Invalid; {
	case errors.Is(err, errNoSuchRoute):
		code = NoSuchRoute
	case errors.Is(err, ErrTooLarge):
		code = TooLarge
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		code = OutOfTime
	case errors.Is(err, sapper.ErrMemoryLimit):
		code, err = OutOfMemory, fmt.Errorf("%w of %d MiB, which the playground cannot raise", sapper.ErrMemoryLimit, memoryLimit>>20)
	}
	lack, _ := errors.AsType[lackError](err)
	conflict, _ := errors.AsType[conflictError](err)
	reply, _ = json.Marshal(Failure{ // Strings always encode.
		Code: code, Message: mapio.Reword(err, mapflags.Wording).Error(),
		AllMissing: lack.names, Missing: cmp.Or(lack.names...), Conflict: conflict.rule,
	})
	return reply, code
}
