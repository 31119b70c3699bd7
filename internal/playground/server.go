// Package playground serves the page on which maps are drawn and searched, and
// writes the same page as a static site. Package api answers its requests.
package playground

import (
	"context"
	"embed"
	"errors"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/sapper/sapper/internal/playground/api"
)

//go:embed web
var embedded embed.FS

// page holds the files of the page, and they are all that the server serves.
var page, _ = fs.Sub(embedded, "web") // The name is valid.

// mostSearches bounds the requests in hand at once, and so the memory taken.
const mostSearches = 4

// Listen listens on a port of the loopback address; 0 means any that is free.
func Listen(port uint16) (net.Listener, error) {
	return net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(port))))
}

// Serve serves the playground until the context ends, and closes the listener.
func Serve(ctx context.Context, listener net.Listener, answers api.API) error {
	server := &http.Server{
		Handler:        newHandler(answers.Handle, api.TimeLimit),
		ReadTimeout:    2 * api.TimeLimit, // A request may wait out its time before it is read.
		WriteTimeout:   3 * api.TimeLimit,
		MaxHeaderBytes: 1 << 16,
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

type handleFunc func(ctx context.Context, route string, request []byte) (reply []byte, code string)

func newHandler(handle handleFunc, timeLimit time.Duration) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", serveFile)
	mux.Handle("POST /api/", &apiHandler{handle, timeLimit, make(chan struct{}, mostSearches)})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Content-Security-Policy", "frame-ancestors 'none'") // The page states the rest.
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		if !isFromOwnPage(r) {
			http.Error(w, "The playground answers only its own page, at localhost.", http.StatusForbidden)
			return
		}
		mux.ServeHTTP(w, r)
	})
}

// isFromOwnPage keeps out other sites' pages: by Origin those that call the
// loopback address, and by Host those that point their own name at it. Any port
// will do, so that the playground works through a tunnel.
func isFromOwnPage(r *http.Request) bool {
	switch (&url.URL{Host: r.Host}).Hostname() {
	case "127.0.0.1", "localhost", "::1":
		origin := r.Header.Get("Origin")
		return origin == "" || origin == "http://"+r.Host
	}
	return false
}

// contentTypes is fixed, because Windows may register .js as a type that browsers refuse.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

func serveFile(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" {
		name = "index.html"
	}
	content, err := fs.ReadFile(page, name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	_, _ = w.Write(content) // A client that has gone needs no report.
}

type apiHandler struct {
	handle    handleFunc
	timeLimit time.Duration
	slots     chan struct{}
}

var statuses = map[string]int{
	"":              http.StatusOK,
	api.Invalid:     http.StatusBadRequest,
	api.NoSuchRoute: http.StatusNotFound,
	api.TooLarge:    http.StatusRequestEntityTooLarge,
	api.OutOfTime:   http.StatusUnprocessableEntity,
	api.OutOfMemory: http.StatusUnprocessableEntity,
}

func (h *apiHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	reply, code := h.answer(r)
	// A client that is still sending would get a broken pipe in place of the reply.
	_, _ = io.Copy(io.Discard, r.Body)
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(statuses[code])
	_, _ = w.Write(reply) // A client that has gone needs no report.
}

func (h *apiHandler) answer(r *http.Request) (reply []byte, code string) {
	// The request's context ends when its client goes, and the search with it.
	ctx, cancel := context.WithTimeout(r.Context(), h.timeLimit)
	defer cancel()
	select {
	case h.slots <- struct{}{}:
		defer func() { <-h.slots }()
	case <-ctx.Done():
		return api.Fail(ctx.Err())
	}
	request, err := io.ReadAll(io.LimitReader(r.Body, api.MaxRequestBytes+1)) // One more is enough to be refused.
	if err != nil {
		return api.Fail(err)
	}
	return h.handle(ctx, strings.TrimPrefix(r.URL.Path, "/api/"), request)
}
