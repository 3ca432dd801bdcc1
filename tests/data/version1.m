% cogame 1: {"order": "binary", "players": ["Malm\u00f6", "A+B"], "kind": "cost", "baseline": "1", "parameters": ""}
v = [4/3, 1.1250, (2*b - 1)];
