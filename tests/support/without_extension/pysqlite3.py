raise ImportError("It is hidden for this test.")
