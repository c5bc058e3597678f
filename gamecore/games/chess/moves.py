"""The legal moves of a position, and the position after a move."""

from collections.abc import Iterator
from itertools import compress

from gamecore.games.board_state import new_tuple
from gamecore.games.chess.side import Side
from gamecore.games.chess.state import ChessState


def legal_moves(state: ChessState) -> tuple[str, ...]:
    """Every legal move. A side that has lost its king has none.

    Checks and pins are worked out first, so that a move need not be played to be tested.
    """
    if state.known_moves is not None:
        return state.known_moves
    board, player, castling, en_passant, variant = state
    side, decoded = variant.sides[player], variant.decoded
    king = board.find(side.king)
    if king < 0:
        return ()
    view, enemies = side.view(board), side.enemies(board)
    answers, pins = side.threats[king].checks_and_pins(board, enemies)
    moves: list[str] = []
    reaches, unhindered = side.reach, answers is None and not pins
    for origin in compress(variant.squares, board.encode().translate(side.all_but_king)):
        reach = reaches[origin][board[origin]]
        if unhindered or (answers is None and origin not in pins):
            moves += reach[view & reach.mask]
            continue
        allowed = pins[origin] if answers is None else answers & pins.get(origin, answers)
        for move in reach[view & reach.mask]:
            if decoded[move][1] in allowed:
                moves.append(move)
    moves += _king_steps(board, side, king, view, enemies)
    if castling and answers is None:
        for right, move, between, must_be_safe in side.castles[king]:
            if right in castling and not board[between].strip("."):
                for square in must_be_safe:
                    if side.threats[square].attacked(board, enemies):
                        break
                else:
                    moves.append(move)
    if en_passant is not None:
        moves += _en_passant_moves(state, side, en_passant)
    state.known_moves = found = tuple(moves)
    return found


def has_moves(state: ChessState) -> bool:
    """Whether any move is legal. Usually the king can step, and the rest need not be found."""
    if state.known_moves is None:
        board, side = state.board, state.variant.sides[state.player]
        king = board.find(side.king)
        if king >= 0 and any(_king_steps(board, side, king, side.view(board), side.enemies(board))):
            return True
    return bool(legal_moves(state))


def _king_steps(board: str, side: Side, king: int, view: int, enemies: int) -> Iterator[str]:
    reach = side.reach[king][side.king]
    board = board.replace(side.king, ".")  # or the king would hide behind itself
    for move in reach[view & reach.mask]:
        if not side.threats[side.variant.decoded[move][1]].attacked(board, enemies):
            yield move


def _en_passant_moves(state: ChessState, side: Side, target: int) -> Iterator[str]:
    """Two pawns leave their squares, which pins do not foresee, so each capture is tried."""
    for origin, move in side.pawn_captures_on[target]:
        if state.board[origin] == side.pawn and not after(state, move).in_check(state.player):
            yield move


def after(state: ChessState, move: str) -> ChessState:
    """The position after a move that is known to be legal."""
    board, player, castling, _, variant = state
    side = variant.sides[player]
    origin, target, head, middle, tail = variant.cuts[move]
    piece = board[origin]
    if castling:  # a right is lost when its king or rook moves, or its rook is captured
        if piece == side.king:
            castling = castling.strip(side.rights)
        if move in variant.rights_lost:
            castling = castling.translate(variant.rights_lost[move])
    if piece in side.becomes and board[target] != ".":
        piece = side.becomes[piece]
    passed = None
    if piece == side.pawn:
        if target in side.last_rank:
            piece = side.case(variant.decoded[move][2] or variant.rules.promotion[0])
        elif target == state.en_passant:
            board = _put(board, target - side.forward * variant.files, ".")
        elif (
            move in side.exposed_steps
            and board[origin] == piece
            and piece.swapcase() in board[target - 1 : target + 2]
        ):
            passed = (origin + target) // 2
    elif piece == side.king and abs(target - origin) == 2:
        board = _put(board, side.home[0 if target < origin else -1], ".")
        board = _put(board, (origin + target) // 2, side.rook)
    if origin < target:
        board = f"{board[head]}.{board[middle]}{piece}{board[tail]}"
    else:
        board = f"{board[head]}{piece}{board[middle]}.{board[tail]}"
    result = new_tuple(ChessState, (board, side.opponent, castling, None, variant))
    return result if passed is None else with_en_passant(result, passed)


def with_en_passant(state: ChessState, square: int) -> ChessState:
    """Note the square only if the capture is legal, so that equal positions are equal states."""
    board, player, castling, _, variant = state
    noted = new_tuple(ChessState, (board, player, castling, square, variant))
    return noted if any(_en_passant_moves(noted, variant.sides[player], square)) else state


def _put(board: str, square: int, piece: str) -> str:
    return board[:square] + piece + board[square + 1 :]
