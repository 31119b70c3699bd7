package playground

import (
	"context"
	"encoding/base64"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sapper/sapper/internal/playground/api"
)

func respond(handler http.Handler, method, url, origin string, body io.Reader) *httptest.ResponseRecorder {
	request, response := httptest.NewRequest(method, url, body), httptest.NewRecorder()
	if origin != "" {
		request.Header.Set("Origin", origin)
	}
	handler.ServeHTTP(response, request)
	return response
}

func realHandler() http.Handler { return newHandler(api.API{}.Handle, api.TimeLimit) }

// serve runs the real server until the test ends, and returns its address.
func serve(t *testing.T) string {
	t.Helper()
	listener, err := Listen(0)
	if err != nil {
		t.Fatal(err)
	}
	if ip := listener.Addr().(*net.TCPAddr).IP; !ip.IsLoopback() {
		t.Fatalf("the server listens on %v", ip)
	}
	stopped := make(chan error)
	go func() { stopped <- Serve(t.Context(), listener, api.API{}) }()
	t.Cleanup(func() {
		if err := <-stopped; err != nil {
			t.Error(err)
		}
	})
	return "http://" + listener.Addr().String() + "/"
}

func TestTheServerAnswersUntilItsContextEnds(t *testing.T) {
	response, err := http.Post(serve(t)+"api/v1/open", "application/json", strings.NewReader("{}"))
	if err != nil {
		t.Fatal(err)
	}
	reply, err := io.ReadAll(response.Body)
	if err := errors.Join(err, response.Body.Close()); err != nil || !strings.Contains(string(reply), `"palette"`) {
		t.Errorf("got %s, %v", reply, err)
	}
}

func TestOnlyTheOwnPageIsAnswered(t *testing.T) {
	for _, c := range []struct {
		host, origin string
		want         int
	}{
		{"127.0.0.1:7277", "", 200},
		{"localhost:9000", "http://localhost:9000", 200},
		{"[::1]:7277", "http://[::1]:7277", 200},
		{"other.example:7277", "", 403},
		{"other.example:7277", "http://other.example:7277", 403},
		{"localhost.other.example", "", 403},
		{"127.0.0.1:7277", "http://other.example", 403},
		{"127.0.0.1:7277", "http://127.0.0.1:8000", 403},
		{"127.0.0.1:7277", "null", 403},
	} {
		for method, path := range map[string]string{"GET": "/", "POST": "/api/v1/open"} {
			if got := respond(realHandler(), method, "http://"+c.host+path, c.origin, strings.NewReader("{}")).Code; got != c.want {
				t.Errorf("%s to %s from %q: status %d, want %d", method, c.host, c.origin, got, c.want)
			}
		}
	}
}

func TestOnlyThePagesFilesAreServed(t *testing.T) {
	for path, want := range map[string]string{
		"/": "text/html", "/js/main.js": "text/javascript", "/css/theme.css": "text/css", "/icons.svg": "image/svg+xml",
		"/server.go": "", "/../server.go": "", "/%2e%2e/server.go": "", "/js/": "", "/js": "", "/api/v1/open": "",
	} {
		response := respond(realHandler(), "GET", "http://localhost"+path, "", nil)
		kind := response.Header().Get("Content-Type")
		if served := response.Code == http.StatusOK; served != (want != "") || !strings.HasPrefix(kind, want) {
			t.Errorf("%s: status %d and %s, want %q", path, response.Code, kind, want)
		}
	}
}

func TestAnUploadedMapCannotNameAFileOfTheUsers(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("private.pgm", []byte("P2 2 1 255 254 254\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	yaml := "image: private.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2\n"
	request := `{"file":"` + base64.StdEncoding.EncodeToString([]byte(yaml)) + `"}`
	response := respond(realHandler(), "POST", "http://localhost/api/v1/open", "", strings.NewReader(request))
	if response.Code != http.StatusBadRequest || !strings.Contains(response.Body.String(), "private.pgm") {
		t.Errorf("status %d: %s", response.Code, response.Body)
	}
}

func TestFailuresHaveTheirStatuses(t *testing.T) {
	for _, c := range []struct {
		route, body, code string
		status            int
	}{
		{"v1/solve", "{", api.Invalid, 400},
		{"v2/solve", "{}", api.NoSuchRoute, 404},
		{"v1/open", strings.Repeat(" ", api.MaxRequestBytes) + "{}", api.TooLarge, 413},
	} {
		response := respond(realHandler(), "POST", "http://localhost/api/"+c.route, "", strings.NewReader(c.body))
		if response.Code != c.status || !strings.Contains(response.Body.String(), `"code":"`+c.code+`"`) {
			t.Errorf("%s: status %d and %s, want %d and %s", c.route, response.Code, response.Body, c.status, c.code)
		}
	}
}

// endlessSearch reports when it begins and, once its context ends, why.
func endlessSearch(events chan<- error) handleFunc {
	return func(ctx context.Context, _ string, _ []byte) ([]byte, string) {
		events <- nil
		<-ctx.Done()
		events <- ctx.Err()
		return api.Fail(ctx.Err())
	}
}

func TestASearchEndsAtTheTimeLimit(t *testing.T) {
	handler := newHandler(endlessSearch(make(chan error, 2)), 10*time.Millisecond)
	response := respond(handler, "POST", "http://localhost/api/v1/solve", "", nil)
	if response.Code != http.StatusUnprocessableEntity || !strings.Contains(response.Body.String(), `"code":"time"`) {
		t.Errorf("status %d: %s", response.Code, response.Body)
	}
}

func TestAHeavyRequestThatWaitsTooLongGetsItsError(t *testing.T) {
	noSlots := make(chan struct{})
	server := httptest.NewServer(&apiHandler{api.API{}.Handle, 10 * time.Millisecond, noSlots})
	defer server.Close()
	client, err := net.Dial("tcp", server.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	// Like most clients, this one sends the whole request before it listens.
	request := httptest.NewRequest(http.MethodPost, "/api/v1/solve", strings.NewReader(strings.Repeat(" ", 24<<20)))
	request.Close = true
	sendErr := request.Write(client)
	reply, err := io.ReadAll(client)
	if err := errors.Join(sendErr, err, client.Close()); err != nil || !strings.Contains(string(reply), `"code":"time"`) {
		t.Errorf("got %s, %v", reply, err)
	}
}

func TestASearchEndsWhenItsClientGoes(t *testing.T) {
	events := make(chan error, 2)
	server := httptest.NewServer(newHandler(endlessSearch(events), 20*time.Second))
	defer server.Close()
	client, err := net.Dial("tcp", server.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	if _, err := io.WriteString(client, "POST /api/v1/solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n{}"); err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(<-events, client.Close()); err != nil {
		t.Fatal(err)
	}
	if err := <-events; !errors.Is(err, context.Canceled) {
		t.Errorf("the search ended with %v", err)
	}
}

func TestTheSiteIsNotBuiltOverOtherFiles(t *testing.T) {
	dir := t.TempDir()
	index := filepath.Join(dir, "index.html")
	if err := os.WriteFile(index, []byte("my own page"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := BuildSite(t.Context(), dir)
	if content, _ := os.ReadFile(index); err == nil || string(content) != "my own page" {
		t.Errorf("got %v, and the page now reads %.40q", err, content)
	}
}
