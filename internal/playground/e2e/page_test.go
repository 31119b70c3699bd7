package e2e

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// patience is far more than any step needs, so that a busy machine fails nothing.
const patience = 30 * time.Second

// A page is a tab with the playground in it, and a user's ways to work it.
type page struct {
	*testing.T
	tab       context.Context
	downloads string
}

type spot struct{ X, Y float64 }

// openTab returns a tab in which any uncaught exception fails the test.
func openTab(chromium context.Context, t *testing.T) context.Context {
	t.Helper()
	tab, closeTab := chromedp.NewContext(chromium)
	console, closed := chromedp.Console(tab), make(chan struct{})
	go func() {
		defer close(closed)
		for message, err := range console {
			if err == nil && message.Type == chromedp.ConsoleException {
				t.Errorf("the page threw: %s", message.Text)
			}
		}
	}()
	t.Cleanup(func() { closeTab(); <-closed })
	return tab
}

func openPage(tab context.Context, t *testing.T, address string) *page {
	t.Helper()
	p := &page{t, tab, t.TempDir()}
	p.do(chromedp.EmulateViewport(1280, 800))
	_, err := chromedp.CallBrowser(tab, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: p.downloads})
	p.must(err)
	_, err = chromedp.Call(tab, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: "test", AcceptLanguage: "en"})
	p.must(err)
	// Reduced motion also keeps a replay from starting by itself.
	_, err = chromedp.Call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: "light"}, {Name: "prefers-reduced-motion", Value: "reduce"},
	}})
	p.must(err)
	p.do(chromedp.Navigate(address))
	p.settle()
	return p
}

func (p *page) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *page) do(actions ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	p.must(chromedp.Do(p.tab, actions...))
}

func evaluate[T any](p *page, format string, args ...any) T {
	p.Helper()
	value, err := chromedp.Run(p.tab, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
	p.must(err)
	return value
}

// await waits for an expression to have a value, as a string. Until then it may throw, as it
// does while the page is loading.
func (p *page) await(want, format string, args ...any) {
	p.Helper()
	expression := fmt.Sprintf(format, args...)
	for began := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		got := evaluate[string](p, "(async ($) => String(%s))((s) => document.querySelector(s)).catch(String)", expression)
		if got == want {
			return
		}
		if time.Since(began) > patience {
			p.Fatalf("%s is %q, want %q", expression, got, want)
		}
	}
}

func (p *page) settle() {
	p.Helper()
	p.await("false", "$('#answer').ariaBusy")
}

func (p *page) reads(selector, want string) {
	p.Helper()
	p.await(want, "$(%q).textContent", selector)
}

// answers waits for the answer to the latest edit, and wants these totals.
func (p *page) answers(length, spent string) {
	p.Helper()
	p.settle()
	p.await(length+" "+spent, "$('#length').textContent + ' ' + $('#spent').textContent")
}

// middleOf scrolls an element into view, and waits until nothing covers it.
func (p *page) middleOf(selector string) spot {
	p.Helper()
	p.settle() // An answer that arrives later would move what stands below it.
	middle := fmt.Sprintf(`(() => {
		const target = document.querySelector(%q);
		target.scrollIntoView({block: "nearest"});
		const box = target.getBoundingClientRect(), X = box.x + box.width / 2, Y = box.y + box.height / 2;
		return target.contains(document.elementFromPoint(X, Y)) ? {X, Y} : null;
	})()`, selector)
	p.await("true", "%s !== null", middle)
	return evaluate[spot](p, "%s", middle)
}

func (p *page) click(selectors ...string) {
	p.Helper()
	for _, selector := range selectors {
		at := p.middleOf(selector)
		p.do(chromedp.MouseClickXY(at.X, at.Y))
	}
}

func (p *page) fill(selector, value string) {
	p.Helper()
	evaluate[bool](p, `(() => {
		const field = Object.assign(document.querySelector(%q), {value: %q});
		return ["input", "change"].every((type) => field.dispatchEvent(new Event(type)));
	})()`, selector, value)
}

func (p *page) preset(name string) {
	p.Helper()
	p.click("#presets", fmt.Sprintf("#preset-menu [value=%q]", name))
}

// paste opens a text as an input of a problem or, given none, as a map.
func (p *page) paste(problem, text string) {
	p.Helper()
	p.click("#open")
	p.fill("#open-problem", problem)
	p.fill("#open-text", text)
	p.click("#open-form .primary")
}

func (p *page) openMap(text string) {
	p.Helper()
	p.paste("", text)
	p.await("false", "$('#open-dialog').open")
}

// cell returns the middle of a cell in the window.
func (p *page) cell(x, y int) spot {
	p.Helper()
	p.settle()
	return evaluate[spot](p, `(async () => {
		await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
		const canvas = document.querySelector("canvas"), box = canvas.getBoundingClientRect();
		const {left, top, scale, density} = (await import("./js/camera.js")).frameOf(canvas);
		return {X: box.x + (left + %d.5 * scale) / density, Y: box.y + (top + %d.5 * scale) / density};
	})()`, x, y)
}

// shows wants a colour of the theme at the middle of a cell.
func (p *page) shows(x, y int, colour string) {
	p.Helper()
	at := p.cell(x, y)
	want := evaluate[string](p, `getComputedStyle(document.body).getPropertyValue("--%s")`, colour)
	p.await(want, `"#" + [...$("canvas").getContext("2d").getImageData(
		(%g - $("canvas").getBoundingClientRect().x) * devicePixelRatio, (%g - $("canvas").getBoundingClientRect().y) * devicePixelRatio, 1, 1,
	).data.slice(0, 3)].map((byte) => byte.toString(16).padStart(2, "0")).join("")`, at.X, at.Y)
}

func (p *page) mouse(event input.DispatchMouseEventType, at spot) {
	p.Helper()
	p.do(chromedp.MouseEvent(event, at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

func (p *page) drag(from, to spot) {
	p.Helper()
	p.mouse("mousePressed", from)
	p.mouse("mouseMoved", to)
	p.mouse("mouseReleased", to)
}

// touch puts fingers down, moves them and lifts them.
func (p *page) touch(from, to []spot) {
	p.Helper()
	send := func(event input.DispatchTouchEventType, spots []spot) {
		fingers := []*input.TouchPoint{}
		for i, at := range spots {
			fingers = append(fingers, &input.TouchPoint{X: at.X, Y: at.Y, ID: new(float64(i))})
		}
		_, err := chromedp.Call(p.tab, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: event, TouchPoints: fingers})
		p.must(err)
	}
	send("touchStart", from)
	send("touchMove", to)
	send("touchEnd", nil)
}

// save chooses from the Save menu, and returns the file that arrives.
func (p *page) save(as, name string) []byte {
	p.Helper()
	p.click("#save", fmt.Sprintf("#save-menu [value=%s]", as))
	for began := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		content, err := os.ReadFile(filepath.Join(p.downloads, name))
		if len(content) > 0 {
			return content
		}
		if time.Since(began) > patience {
			p.Fatalf("%s did not arrive: %v", name, err)
		}
	}
}
