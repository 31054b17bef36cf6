"""What affine maps and the loops around them mean: simpler forms, ranges, and accesses that go outside."""
