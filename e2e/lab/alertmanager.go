package lab

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
)

// exampleWebhook is where the receivers of rules/alertmanager.yaml point.
const exampleWebhook = "http://127.0.0.1:5001"

// Alert is an alert as Alertmanager shows it.
type Alert struct {
	Labels, Annotations map[string]string
}

// Notice is one call of a webhook.
type Notice struct {
	Receiver, Status string
	Alerts           []Alert
}

// Alertmanager delivers to a webhook of the lab, which keeps the notices.
type Alertmanager struct {
	*Process

	address string
	mu      sync.Mutex
	notices []Notice
}

// StartAlertmanager runs program with a config whose receivers are the example's.
func (l *Lab) StartAlertmanager(program, config string) *Alertmanager {
	a := &Alertmanager{address: l.address()}
	webhook := httptest.NewServer(http.HandlerFunc(a.receive))
	l.closers = append(l.closers, webhook.Close)
	a.Process = l.process("alertmanager", program, l.answers(http.DefaultClient, "http://"+a.address+"/-/ready"),
		"--config.file="+l.write("alertmanager.yaml", strings.ReplaceAll(config, exampleWebhook, webhook.URL)),
		"--web.listen-address="+a.address, "--cluster.listen-address=", "--storage.path="+filepath.Join(l.Dir, "alertmanager"))
	a.Start()
	return a
}

func (a *Alertmanager) receive(w http.ResponseWriter, r *http.Request) {
	var notice Notice
	if err := json.NewDecoder(r.Body).Decode(&notice); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.notices = append(a.notices, notice)
}

// Notices returns what a receiver has been sent so far, in order.
func (a *Alertmanager) Notices(receiver string) []Notice {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(a.notices), func(n Notice) bool { return n.Receiver != receiver })
}

// Inhibited returns the alerts that fire, but are held back by another.
func (a *Alertmanager) Inhibited() []Alert {
	_, body := a.lab.get(http.DefaultClient, "http://"+a.address+"/api/v2/alerts?active=false&unprocessed=false")
	var alerts []Alert
	a.lab.check(json.Unmarshal([]byte(body), &alerts))
	return alerts
}

// Notify makes a Prometheus send its alerts here, and replaces its rules with those in rulesDir.
func (p *Prometheus) Notify(a *Alertmanager, rulesDir string) {
	l := p.lab
	l.write("prometheus.yaml", l.scrapeConfig()+fmt.Sprintf(`global: {evaluation_interval: 1s}
rule_files: [%q]
alerting: {alertmanagers: [{static_configs: [{targets: [%q]}]}]}
`, l.ruleFiles(rulesDir), a.address))
	p.Signal(syscall.SIGHUP)
	l.Until("Prometheus knows the Alertmanager", func() bool {
		_, body := l.get(http.DefaultClient, p.URL+"/api/v1/alertmanagers")
		return strings.Contains(body, a.address)
	})
}
