"""The command line. It chains the stages and draws their progress; it computes nothing itself."""
