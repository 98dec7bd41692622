package server

import (
	"io"
	"net/http"
	"slices"
	"time"
)

const (
	// Each answer holds an assessment of the whole cluster. Two serve an HA pair of Prometheus servers.
	concurrentAnswers = 2
	maxQueued         = 32
	maxWait           = 30 * time.Second
	// A client may keep one piece waiting for so long, or all of them together while others queue.
	writeTimeout  = 5 * time.Second
	answerTimeout = time.Minute
)

// turns bounds the memory and processor time that clients can take, however many and slow they are.
type turns struct{ admitted, answering chan struct{} }

func newTurns() turns {
	return turns{admitted: make(chan struct{}, concurrentAnswers+maxQueued), answering: make(chan struct{}, concurrentAnswers)}
}

func (t turns) limit(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Or net/http would wait for the body at the first write, on our turn.
		if _, err := io.Copy(io.Discard, r.Body); err != nil {
			panic(http.ErrAbortHandler)
		}
		select {
		case t.admitted <- struct{}{}:
			defer func() { <-t.admitted }()
		default:
			refuse(w)
			return
		}
		select {
		case t.answering <- struct{}{}:
			defer func() { <-t.answering }()
			next.ServeHTTP(&impatient{ResponseWriter: w, turns: t, end: time.Now().Add(answerTimeout)}, r)
		case <-time.After(maxWait):
			refuse(w)
		case <-r.Context().Done():
			// An empty body that ends cleanly would pass for a whole scrape.
			panic(http.ErrAbortHandler)
		}
	})
}

func refuse(w http.ResponseWriter) {
	w.Header().Set("Connection", "close")
	http.Error(w, "too many requests at once; try again", http.StatusServiceUnavailable)
}

// impatient fails a write that is slow, or that comes after the end.
type impatient struct {
	http.ResponseWriter
	turns  turns
	end    time.Time
	waited time.Duration
}

func (w *impatient) Write(content []byte) (written int, err error) {
	// The timeout is for a piece, so that it asks for the same speed whatever the size of a write.
	for piece := range slices.Chunk(content, 256<<10) {
		began, patience := time.Now(), writeTimeout
		if len(w.turns.admitted) > concurrentAnswers {
			patience -= w.waited
		}
		// Only a test's writer has no deadlines.
		_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(began.Add(min(patience, w.end.Sub(began))))
		n, err := w.ResponseWriter.Write(piece)
		w.waited += time.Since(began)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}
