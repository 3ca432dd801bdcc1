"""Rules as a user would write them."""

import cogame as cg


def equal_split(game):
    return [game(game.players) / len(game.players)] * len(game.players)


def fixed_order(game):
    players = game.players
    return {i: game(players[: k + 1]) - game(players[:k]) for k, i in enumerate(players)}


def among_non_null(game):
    active = [
        i
        for i in game.players
        if any(game(s | {i}) != game(s) for s in game.coalitions() if i not in s)
    ]
    return {i: game.total / len(active) if i in active else 0 for i in game.players}


def proportional(game):
    alone = [game([i]) for i in game.players]
    return [worth * game.total / sum(alone) for worth in alone]


def float_shapley(game):
    return [float(x) for x in cg.shapley(game).values()]
