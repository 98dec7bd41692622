package evidence

import (
	"go.uber.org/zap"

	"pvc-reclaim-exporter/continuity"
)

func logChange(log *zap.Logger, change continuity.Change) {
	log = log.With(zap.String("source", string(change.Source)), zap.String("reason", string(change.Reason)))
	down := []zap.Field{zap.String("detail", change.Detail), zap.String("action", Advice(change.Reason))}
	switch change.Transition {
	case continuity.Paused:
		log.Warn("Evidence paused; its stretch goes on if the watch catches up", down...)
	case continuity.GapOpened:
		log.Warn("Gap opened", down...)
	case continuity.Withheld:
		log.Warn("Evidence is down", down...)
	case continuity.Resumed:
		log.Info("Evidence resumed; nothing was missed")
	case continuity.GapClosed:
		if change.Reason == continuity.Starting {
			log.Info("Evidence is up")
		} else {
			log.Info("Gap closed", zap.String("action", "None. A new stretch starts now."))
		}
	}
}

// Advice says what to do about a source that is down.
func Advice(reason continuity.Reason) string {
	switch reason {
	case continuity.Starting:
		return "Wait for the first probe."
	case continuity.Unconfirmed:
		return "Check that the API server and etcd answer promptly, and that the exporter has enough CPU."
	case continuity.Unreadable:
		return "Check the API server, etcd, and the exporter's credentials and way to them. It keeps trying."
	case continuity.Forbidden:
		return "Grant the exporter the verb and resource named here. It keeps trying."
	case continuity.Relist:
		return "Clocks restart unless another replica kept watching. If a lone API server's restarts cause this, set continuity.tolerance."
	}
	return ""
}
