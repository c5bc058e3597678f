"""The legal moves of a position, and the position after a move."""

from collections.abc import Iterator
from itertools import compress

from gamecore.games.chess.state import ChessState
from gamecore.games.chess.threats import checks_and_pins, is_attacked
from gamecore.games.chess.variant import Side
from gamecore.games.position import new_tuple


def legal_moves(state: ChessState) -> tuple[str, ...]:
    """Every legal move. A side that has lost its king has none."""
    if state.known_moves is None:
        state.known_moves = tuple(_find_moves(state))
    return state.known_moves


def has_moves(state: ChessState) -> bool:
    """Whether any move is legal. Usually the king can step, and the rest need not be found."""
    if state.known_moves is None:
        side = state.variant.sides[state.player]
        king = state.board.find(side.king)
        if king >= 0 and any(_king_steps(state.board, side, king)):
            return True
    return bool(legal_moves(state))


def _find_moves(state: ChessState) -> list[str]:
    """Checks and pins are worked out first, so that hardly any move is played to test it."""
    text, player, castling, en_passant, variant = state
    side = variant.sides[player]
    king = text.find(side.king)
    if king < 0:
        return []
    board = list(text)  # a list is quicker to index than a string
    mine, pawn = side.letters, side.pawn
    answers, pins = checks_and_pins(board, side, king)
    moves: list[str] = []
    for origin in compress(variant.squares, text.encode().translate(side.is_mine)):
        piece = board[origin]
        # A piece that is held back by a pin or a check has its moves sifted afterwards.
        held = answers is not None or origin in pins
        found = [] if held else moves
        if piece == pawn:
            ahead, captures = side.pawn_steps[origin]
            for target, choices in ahead:
                if board[target] != ".":
                    break
                found += choices
            for target, choices in captures:
                if board[target] != "." and board[target] not in mine:
                    found += choices
        elif origin != king:
            singles, rays = side.steps[piece][origin]
            for target, move in singles:
                if board[target] not in mine:
                    found.append(move)
            for ray in rays:
                for target, move in ray:
                    if board[target] == ".":
                        found.append(move)
                    else:
                        if board[target] not in mine:
                            found.append(move)
                        break
        if held:
            allowed = pins[origin] if answers is None else answers & pins.get(origin, answers)
            for move in found:
                if variant.decoded[move][1] in allowed:
                    moves.append(move)
    moves += _king_steps(text, side, king)
    if castling and answers is None:
        moves += _castling_moves(state, side, king)
    if en_passant is not None:
        moves += en_passant_moves(state)
    return list(dict.fromkeys(moves)) if variant.overlapping else moves


def _king_steps(board: str, side: Side, king: int) -> Iterator[str]:
    board = board.replace(side.king, ".")  # or the king would hide behind itself
    for target, move in side.steps[side.king][king][0]:
        if board[target] not in side.letters and not is_attacked(board, side, target):
            yield move


def _castling_moves(state: ChessState, side: Side, king: int) -> Iterator[str]:
    board, may_cross_check = state.board, state.variant.rules.castling == "house"
    for right, move, rook, crossed, target, between in side.castles[king]:
        if (
            right in state.castling
            and not board[between].strip(".")
            and (may_cross_check or not is_attacked(board, side, crossed))
            and not is_attacked(_castled(board, king, target, rook), side, target)
        ):
            yield move


def en_passant_moves(state: ChessState) -> Iterator[str]:
    """Two pawns leave their squares, which pins do not foresee, so each capture is tried."""
    variant, target = state.variant, state.en_passant
    side = variant.sides[state.player]
    assert target is not None
    for origin, _ in variant.sides[side.opponent].pawn_steps[target][1]:
        if state.board[origin] == side.pawn:
            move = variant.move(origin, target)
            if not after(state, move).in_check(state.player):
                yield move


def after(state: ChessState, move: str) -> ChessState:
    """The position after a move that is known to be legal."""
    board, player, castling, en_passant, variant = state
    side = variant.sides[player]
    origin, target, promotion = variant.decoded[move]
    piece = board[origin]
    passed = None
    if piece in side.becomes and board[target] != ".":
        piece = side.becomes[piece]
    elif piece == side.pawn:
        if target == en_passant:
            board = _put(board, target - side.forward * variant.files, ".")
        elif abs(target - origin) == 2 * variant.files and variant.rules.en_passant:
            passed = (origin + target) // 2
    if piece == side.pawn and target in side.last_rank:
        piece = side.case(promotion or variant.rules.promotion[0])
    if piece == side.king and abs(target - origin) == 2:
        board = _castled(board, origin, target, side.home[0 if target < origin else -1])
    elif origin < target:
        board = f"{board[:origin]}.{board[origin + 1 : target]}{piece}{board[target + 1 :]}"
    else:
        board = f"{board[:target]}{piece}{board[target + 1 : origin]}.{board[origin + 1 :]}"
    if castling and (piece == side.king or origin in variant.corners or target in variant.corners):
        for right, corner in variant.rooks.items():
            if corner in (origin, target) or (piece == side.king and corner in side.home):
                castling = castling.replace(right, "")
    result = new_tuple(ChessState, (board, side.opponent, castling, None, variant))
    return result if passed is None else with_en_passant(result, passed)


def with_en_passant(state: ChessState, square: int) -> ChessState:
    """Note the square only if the capture is legal, so that equal positions are equal states."""
    noted = new_tuple(ChessState, (*state[:3], square, state.variant))
    return noted if any(en_passant_moves(noted)) else state


def _castled(board: str, king: int, target: int, rook: int) -> str:
    cleared = _put(_put(board, king, "."), rook, ".")
    return _put(_put(cleared, target, board[king]), (king + target) // 2, board[rook])


def _put(board: str, square: int, piece: str) -> str:
    return board[:square] + piece + board[square + 1 :]
