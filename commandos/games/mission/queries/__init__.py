"""Questions about a game that change nothing: cones, previews, odds and forecasts."""
