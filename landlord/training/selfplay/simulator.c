/* Many games at once, as C or as CUDA (nvcc -x cu). It mirrors landlord/ai/table.py, and a test holds the two together.
 *
 * A set of cards is a word with a four-bit count for each rank, and seat 0 is the landlord. Forced actions are played
 * here and a finished game gives way to a deal from a pool, so every observation is a real decision. */
#ifdef __CUDACC__
#define LOCAL static __device__
#define POPCOUNT __popcll
#else
#define LOCAL static
#define POPCOUNT __builtin_popcountll
#endif

typedef unsigned long long u64;
typedef long long i64;

#define ONES 0x111111111111111ULL
#define EIGHTS (8 * ONES)
#define BIT(n) (1ULL << (n))
#define COUNT(cards, rank) ((int)((cards) >> 4 * (rank) & 15))

enum { PASS, SOLO, PAIR, TRIO, TRIO_PAIR = 5, BOMB = 13 }; /* kinds */
enum { TWO = 12, BLACK_JOKER, RED_JOKER, RANKS };
enum { KICKER = 309, LOOK = -1, DEAL = -2 };                        /* actions: bodies, then kickers */
enum { SEEN_WORDS = 18, OPEN_WORDS = 24, MASK_WORDS = 6, ROW = 30 }; /* an observation */

typedef struct { u64 cards; i64 kind, low, length, kicker_width, kickers; } Body;

/* `passed` and `shown` begin with the bids in them. `weak` is the peasant who plays badly, or 0. */
typedef struct { u64 hand[3], kitty, passed[3], shown[3], weak; } Deal;

typedef struct {
    u64 hand[3], kitty, rng, played[3], passed[3], shown[3], recent[6], pending;
    int turn, target, owner, body, left;
    short bombs;
    char landlord_plays, weak;
} Game;

LOCAL int least(int a, int b) { return a < b ? a : b; }

/* Each rank's count as four bits: at least one, two, three, four. */
LOCAL u64 thermometer(u64 cards) {
    return ((cards + 7 * ONES) & EIGHTS) >> 3 | ((cards + 6 * ONES) & EIGHTS) >> 2 |
           ((cards + 5 * ONES) & EIGHTS) >> 1 | ((cards + 4 * ONES) & EIGHTS);
}

/* A number below n, by SplitMix64. */
LOCAL int random_below(u64 *rng, int n) {
    u64 z = *rng += 0x9E3779B97F4A7C15ULL;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9ULL;
    z = (z ^ z >> 27) * 0x94D049BB133111EBULL;
    return (int)(((z ^ z >> 31) >> 32) * n >> 32);
}

LOCAL void begin(Game *game, const Deal *deal) {
    Game fresh = {{0}};
    fresh.rng = game->rng, fresh.kitty = deal->kitty, fresh.weak = deal->weak;
    for (int seat = 0; seat < 3; seat++) {
        fresh.hand[seat] = deal->hand[seat];
        fresh.passed[seat] = deal->passed[seat];
        fresh.shown[seat] = deal->shown[seat];
    }
    *game = fresh;
}

/* How many more kickers of this rank fit a body that has `picked` so far. */
LOCAL int capacity(const Body *body, u64 hand, u64 picked, int rank) {
    int held = COUNT(hand, rank), taken = COUNT(picked, rank), end = body->low + body->length;
    if (rank >= body->low && rank < end) return 0;
    if (body->kicker_width == 2) return held >= 2 && !taken;
    if (rank >= BLACK_JOKER) return picked >> 4 * BLACK_JOKER ? 0 : held;
    int extends_the_plane = rank == body->low - 1 || (rank == end && rank < TWO);
    return least(held, 3 - extends_the_plane - taken);
}

LOCAL int has_kickers(const Body *body, u64 hand) {
    int found = capacity(body, hand, 0, BLACK_JOKER) | capacity(body, hand, 0, RED_JOKER); /* only one may serve */
    for (int rank = 0; rank < BLACK_JOKER; rank++) found += capacity(body, hand, 0, rank);
    return found >= body->kickers;
}

/* Fills the mask. Returns the only legal action, or LOOK when there is a choice. */
LOCAL int legal(const Game *game, const Body *bodies, u64 *mask) {
    u64 hand = game->hand[game->turn];
    int choices = 0, last = 0;
    for (int word = 0; word < MASK_WORDS; word++) mask[word] = 0;
#define ALLOW(action) (choices++, last = (action), mask[last / 64] |= BIT(last % 64))
    if (game->left) {
        const Body *body = bodies + game->body;
        for (int rank = 0; rank < RANKS; rank++)
            if (capacity(body, hand, game->pending - body->cards, rank))
                ALLOW(KICKER + RANKS * (body->kicker_width - 1) + rank);
    } else {
        const Body over = bodies[game->target];
        if (over.kind) ALLOW(PASS);
        for (int action = 1; action < KICKER; action++) {
            const Body *body = bodies + action;
            if ((((hand | EIGHTS) - body->cards) & EIGHTS) != EIGHTS) continue;
            int beats = !over.kind || (body->kind >= BOMB && body->kind > over.kind) ||
                        (body->kind == over.kind && body->length == over.length && body->low > over.low);
            if (beats && (!body->kickers || has_kickers(body, hand))) ALLOW(action);
        }
    }
    return choices == 1 ? last : LOOK;
}

/* Returns 0, or at the game's end 1 + the doublings by bombs and a spring, negated if the landlord lost. */
LOCAL int play(Game *game, const Body *bodies, int action) {
    int seat = game->turn, is_body = action < KICKER;
    if (is_body) game->body = action;
    const Body *body = bodies + game->body, *over = bodies + game->target;
    u64 cards = body->cards;
    if (!is_body) {
        int rank = (action - KICKER) % RANKS;
        cards = (u64)body->kicker_width << 4 * rank;
        game->shown[seat] |= BIT(45 + rank);
    }
    game->left = is_body ? body->kickers : game->left - 1;
    game->hand[seat] -= cards;
    game->pending += cards;
    if (game->left) return 0;

    for (int age = 5; age; age--) game->recent[age] = game->recent[age - 1];
    game->recent[0] = game->pending;
    game->played[seat] += game->pending;
    game->pending = 0;
    game->turn = (seat + 1) % 3;
    if (body->kind == PASS) {
        if (!seat || !game->owner) /* it declined to beat an opponent */
            game->passed[seat] |=
                BIT(over->kind <= TRIO_PAIR ? RANKS * (least(over->kind, TRIO) - 1) + over->low : 45 + over->kind);
        if (game->turn == game->owner) game->target = PASS;
        return 0;
    }
    if (body->kind == SOLO) game->shown[seat] |= BIT(body->low + (over->kind ? 15 : 0));
    if (body->kind == PAIR) game->shown[seat] |= BIT(body->low + 30);
    game->bombs += body->kind >= BOMB;
    game->target = game->body;
    game->owner = seat;
    game->landlord_plays += !seat;
    if (game->hand[seat]) return 0;
    int spring = seat ? game->landlord_plays == 1 : !(game->played[1] | game->played[2]);
    return (seat ? -1 : 1) * (1 + game->bombs + spring);
}

/* The sizes of the three hands from seat `first` on, as runs of ones. */
LOCAL u64 unary_sizes(const Game *game, int first) {
    u64 word = 0;
    for (int step = 0; step < 3; step++)
        word |= (BIT(POPCOUNT(thermometer(game->hand[(first + step) % 3]))) - 1) << 20 * step;
    return word;
}

LOCAL u64 facts(const Game *game, const Body *bodies) {
    int seat = game->turn;
    const Body *over = bodies + game->target;
    u64 word = BIT(seat) | (BIT(least(game->bombs, 6)) - 1) << 3;
    if (over->kind)
        word |= BIT(game->owner == (seat + 2) % 3 ? 10 : 11) | BIT(12 + over->kind) | (BIT(over->low + 1) - 1) << 27 |
                BIT(41 + over->length) | (u64)(seat && game->owner) << 61;
    else
        word |= BIT(9);
    if (game->left) word |= BIT(53 + game->left) | BIT(58 + bodies[game->body].kicker_width);
    return word;
}

LOCAL void observe(const Game *game, const Body *bodies, u64 *row) {
    int seat = game->turn, after = (seat + 1) % 3, before = (seat + 2) % 3;
    u64 spare = (game->kitty | EIGHTS) - game->played[0];
    row[0] = thermometer(game->hand[seat]);
    row[1] = thermometer(game->hand[after] + game->hand[before]);
    row[2] = thermometer(game->played[after]);
    row[3] = thermometer(game->played[before]);
    row[4] = thermometer(spare & 7 * ((spare & EIGHTS) >> 3)); /* the kitty, less what the landlord has played */
    row[5] = thermometer(game->pending);
    for (int age = 0; age < 6; age++) row[6 + age] = thermometer(game->recent[age]);
    row[12] = unary_sizes(game, seat);
    row[13] = facts(game, bodies);
    row[14] = game->passed[after];
    row[15] = game->passed[before];
    row[16] = game->shown[after];
    row[17] = game->shown[before];
    /* The rest is for the critic alone. */
    row[SEEN_WORDS] = thermometer(game->hand[after]);
    row[SEEN_WORDS + 1] = thermometer(game->hand[before]);
    for (int other = 0; other < 3; other++) row[SEEN_WORDS + 2 + other] = thermometer(game->hand[other]);
    row[SEEN_WORDS + 5] = unary_sizes(game, 0);
    if (game->weak) row[SEEN_WORDS + 5] |= BIT(59 + game->weak) | (u64)(game->weak == seat) << 62;
}

/* Takes the action, or LOOK or DEAL, and goes on to the next decision. */
LOCAL int advance(Game *stored, const Body *bodies, const Deal *deals, int count, int table, int action, u64 *row) {
    Game game = *stored;
    u64 mask[MASK_WORDS];
    int result = 0;
    if (action == DEAL) begin(&game, deals + table);
    do {
        if (action >= 0) result = play(&game, bodies, action);
        /* An opening lead is never forced, so the loop ends with a new game. */
        if (result) begin(&game, deals + random_below(&game.rng, count));
        action = legal(&game, bodies, mask);
    } while (action >= 0);
    observe(&game, bodies, row);
    for (int word = 0; word < MASK_WORDS; word++) row[OPEN_WORDS + word] = mask[word];
    *stored = game;
    return result;
}

#define TABLES int n, Game *games, const Body *bodies, const Deal *deals, const i64 *actions, u64 *rows, float *results
#define ADVANCE(i) results[i] = advance(games + i, bodies, deals, n, i, actions[i], rows + (i64)i * ROW)

#ifdef __CUDACC__
__global__ void kernel(TABLES) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) ADVANCE(i);
}

extern "C" int step(TABLES, void *stream) {
    kernel<<<(n + 31) / 32, 32, 0, (cudaStream_t)stream>>>(n, games, bodies, deals, actions, rows, results);
    return cudaGetLastError();
}
#else
int step(TABLES, void *stream) {
    (void)stream;
    for (int i = 0; i < n; i++) ADVANCE(i);
    return 0;
}
#endif
