"""Chess players as learners write them. Each defines the class `Player`."""

from tests.corpus import Code

HELPERS = Code("""
    from chess_player import ChessPlayer

    VALUES = {piece.name: piece.value for piece in Chess("mini").pieces.values()}
    OTHER = {"white": "black", "black": "white"}

    def lead(board, color):
        return sum(VALUES[p.name] * (1 if p.color == color else -1) for p in board.values())

    def child(board, move):
        after = board.copy()
        after.make_move(*move)
        return after
""")

RANDOM = HELPERS + Code("""
    class Player(ChessPlayer):
        def get_move(self, your_remaining_time, opp_remaining_time, prog_stuff):
            moves = self.board.get_all_available_legal_moves(self.color)
            return random.choice(moves)
""")

GREEDY = HELPERS + Code("""
    class Player(ChessPlayer):
        def score(self, move):
            after, other = child(self.board, move), OTHER[self.color]
            if not after.get_all_available_legal_moves(other):
                return 1000 if after.is_king_in_check(other) else 0
            return lead(after, self.color)

        def get_move(self, your_remaining_time, opp_remaining_time, prog_stuff):
            moves = self.board.get_all_available_legal_moves(self.color)
            random.shuffle(moves)
            return max(moves, key=self.score)
""")

MINIMAX = HELPERS + Code("""
    DEPTH = 2

    def value(board, color, me, depth):
        if board.is_king_in_checkmate(color):
            return (1000 + depth) * (-1 if color == me else 1)
        if depth == 0:
            return lead(board, me)
        moves = board.get_all_available_legal_moves(color)
        values = [value(child(board, move), OTHER[color], me, depth - 1) for move in moves]
        return (max if color == me else min)(values, default=0)

    class Player(ChessPlayer):
        def get_move(self, your_remaining_time, opp_remaining_time, prog_stuff):
            moves = self.board.get_all_available_legal_moves(self.color)
            random.shuffle(moves)
            best, best_move = -inf, None
            for move in moves:
                score = value(child(self.board, move), OTHER[self.color], self.color, DEPTH - 1)
                if score > best:
                    best, best_move = score, move
            return best_move
""")

NEGAMAX = HELPERS + Code("""
    DEPTH, PUSH = 3, 0.1

    def evaluate(board, color):
        total = 0
        for square, piece in board.items():
            worth = VALUES[piece.name]
            if piece.name == "pawn":
                worth += PUSH * (int(square[1]) if piece.color == "white" else 7 - int(square[1]))
            total += worth if piece.color == color else -worth
        return total

    def captures_first(board, moves):
        return sorted(moves, key=lambda m: -VALUES[board[m[1]].name] if m[1] in board else 0)

    def search(board, color, depth, alpha, beta):
        if depth == 0:
            return evaluate(board, color)
        moves = board.get_all_available_legal_moves(color)
        if not moves:
            return -1000 - depth if board.is_king_in_check(color) else 0
        for move in captures_first(board, moves):
            alpha = max(alpha, -search(child(board, move), OTHER[color], depth - 1, -beta, -alpha))
            if alpha >= beta:
                break
        return alpha

    def best_move(board, color, moves, depth):
        alpha = -inf
        for move in moves:
            score = -search(child(board, move), OTHER[color], depth - 1, -inf, -alpha)
            if score > alpha:
                alpha, best = score, move
        return best

    class Player(ChessPlayer):
        def get_move(self, your_remaining_time, opp_remaining_time, prog_stuff):
            moves = self.board.get_all_available_legal_moves(self.color)
            random.shuffle(moves)
            moves = captures_first(self.board, moves)
            return best_move(self.board, self.color, moves, DEPTH)
""")

DEEPENING = NEGAMAX.but(
    "return best_move(self.board, self.color, moves, DEPTH)",
    """for depth in range(1, 5 if your_remaining_time > 9.8 else 4):
            best = best_move(self.board, self.color, moves, depth)
            moves.sort(key=lambda move: move != best)
        return best""",
)

SCAFFOLDED = HELPERS + Code("""
    class Player(ChessPlayer):
        def get_move(self, your_remaining_time, opp_remaining_time, prog_stuff):
            me, plies = self.color, 3
            moves = self.board.get_all_available_legal_moves(me)
            random.shuffle(moves)
            best_value, best_move = -inf, moves[0]
            for move in moves:
                value = value_to(me, child(self.board, move), OTHER[me], plies - 1, best_value, inf)
                if value > best_value:
                    best_value, best_move = value, move
            return best_move

    def value_to(me, board, mover, depth, alpha, beta):
        if depth == 0 and not board.is_king_in_check(mover): return judge(board, me)
        moves = board.get_all_available_legal_moves(mover)
        if not moves:
            mate = 1000 + depth if board.is_king_in_check(mover) else 0
            return -mate if mover == me else mate
        if depth == 0: return judge(board, me)
        for move in sorted(moves, key=lambda move: move[1] not in board):
            value = value_to(me, child(board, move), OTHER[mover], depth - 1, alpha, beta)
            if mover == me: alpha = max(alpha, value)
            else: beta = min(beta, value)
            if alpha >= beta: break
        return alpha if mover == me else beta

    def judge(board, me):
        total = lead(board, me)
        for square, piece in board.items():
            if piece.name == "pawn":
                rank = int(square[1])
                steps = rank - 2 if piece.color == "white" else 5 - rank
                total += steps / 10 if piece.color == me else -steps / 10
        return total
""")
