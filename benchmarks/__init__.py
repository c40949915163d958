"""Speed, measured beside a peer. Run them all with scripts/bench."""
