"""Games, allocations and verdicts; transforms, properties and families of games."""
