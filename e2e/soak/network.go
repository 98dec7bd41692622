package main

import "time"

// route says where the replicas' new connections go.
func (s *soak) route(addresses ...string) {
	for _, r := range s.replicas {
		r.way.Use(addresses...)
	}
}

// reroute also drops those that are open.
func (s *soak) reroute(addresses ...string) {
	s.route(addresses...)
	for _, r := range s.replicas {
		r.way.Cut()
	}
}

// cutConnections throws the replicas from one API server to the other, again and again.
func (s *soak) cutConnections(length time.Duration) effect {
	const lifetime = 300 * time.Millisecond
	began := time.Now()
	for turn := 1; time.Since(began) < length; turn++ {
		s.reroute(s.cluster.Servers[turn%2].Address)
		s.pause(lifetime)
	}
	s.reroute(s.cluster.Servers[0].Address)
	return effect{unreachable: time.Since(began)}
}

func (s *soak) stallConnections(length time.Duration) effect {
	began := time.Now()
	for _, r := range s.replicas {
		defer r.way.Stall()()
	}
	s.pause(length)
	return effect{unreachable: time.Since(began)}
}

// silenceConnections is a firewall that forgets its connections. New ones work at once.
func (s *soak) silenceConnections(time.Duration) effect {
	for _, r := range s.replicas {
		r.way.Silence()
	}
	return effect{}
}

func refusing(status int) func(*soak, time.Duration) effect {
	return func(s *soak, length time.Duration) effect {
		began := time.Now()
		s.refuser.Refuse(status)
		s.reroute(s.refuser.Address())
		s.pause(length)
		s.reroute(s.cluster.Servers[0].Address)
		return effect{unreachable: time.Since(began)}
	}
}
