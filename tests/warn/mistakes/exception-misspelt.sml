fun safeDouble n = 2 * n handle Overflw => 0
