/* What the harnesses of `assay auto` are written with, in C and in every C++. Each choice is zero for the ordinary
   case, so a counterexample, which is shrunk towards zero, shows an odd pointer or an alias only where it needs one. */
#pragma once

#include <assay/detail/primitives.h>

#ifdef ASSAY_REPLAY
#define ASSAY_AUTO(function, name, kind)                                          \
    static void function(void);                                                   \
    __attribute__((constructor)) static void function##_offer(void) {             \
        if (__builtin_strcmp(ASSAY_REPLAY, name) == 0) {                          \
            if (__builtin_strcmp(kind, "auto") == 0) __assay_check_assumptions(); \
            __assay_offer_harness(function);                                      \
        }                                                                         \
    }                                                                             \
    static void function(void)
#else
#define ASSAY_AUTO(function, name, kind) \
    __attribute__((annotate("assay.proof:" name), annotate("assay.kind:" kind), used)) static void function(void)
#endif

/* A function that makes one argument, and one that calls the function whose preconditions are assumed. */
#define ASSAY_MAKER __attribute__((annotate("assay.any"))) static
#define ASSAY_CALLER __attribute__((annotate("assay.invokes"))) static

#define ASSAY_ADDRESS(place) ((void*)__builtin_addressof(place))
#define ASSAY_LAYOUT(Type) sizeof(Type), __alignof__(Type)
#define ASSAY_NEW(Type) ((Type*)__assay_lasting_storage(ASSAY_LAYOUT(Type)))
#define ASSAY_ANY(place, bits, is_signed) __assay_input(ASSAY_ADDRESS(place), sizeof(place), bits, is_signed)
/* A base, or a member that cannot be written by its name. */
#define ASSAY_PART(Type, whole, offset) (*(Type*)((char*)ASSAY_ADDRESS(whole) + (offset)))

#ifdef __cplusplus
struct AssayPlace {
    explicit AssayPlace(void* given) : address(given) {}
    void* address;
};
inline void* operator new(AssaySize, AssayPlace place) { return place.address; }
#define ASSAY_BUILD(place) ::new (AssayPlace(ASSAY_ADDRESS(place)))
#define ASSAY_NULL __null
#else
#define ASSAY_NULL ((void*)0)
#endif

/* Arguments for which a constructor fails or throws build no object. Its own harness reports them. */
#ifdef __cpp_exceptions
#define ASSAY_CATCHING(statement, handler) \
    try {                                  \
        statement;                         \
    } catch (...) {                        \
        handler;                           \
    }
#else
#define ASSAY_CATCHING(statement, handler) statement;
#endif
#define ASSAY_ALLOWING_EXCEPTIONS(...) ASSAY_CATCHING((__VA_ARGS__), )
#define ASSAY_IF_IT_SUCCEEDS(...)                          \
    __assay_leave_out_faults(1);                           \
    ASSAY_CATCHING(({ __VA_ARGS__; }), __assay_suppose(0)) \
    __assay_leave_out_faults(0)

enum { assay_most_elements, assay_most_bytes, assay_most_depth };

static __inline__ void assay_set_pointer(void* place, const volatile void* value) {
    struct __attribute__((packed)) Unaligned {
        const volatile void* pointer;
    };
    ((struct Unaligned*)place)->pointer = value;
}

/* Showing. */

struct AssayText {
    AssaySize length;
    char letters[240];
};

/* The pattern with its first two `%` replaced. */
static __inline__ const char* assay_format(struct AssayText* text, const char* pattern, const char* first,
                                           const char* second) {
    const char* part = "";
    for (text->length = 0; text->length + 1 < sizeof text->letters && (*part != 0 || *pattern != 0);) {
        if (*part == 0 && *pattern == '%') {
            part = first;
            first = second;
            ++pattern;
        } else {
            text->letters[text->length++] = *(*part != 0 ? part++ : pattern++);
        }
    }
    text->letters[text->length] = 0;
    return text->letters;
}

/* Text must not depend on an input. So each number is spelled in a round of its own, which does not leave the loop:
   the paths that do are merged. */
static __inline__ void assay_show_number(const char* pattern, AssaySize number, AssaySize most) {
    AssaySize each;
    for (each = 0; each <= most && each <= number; ++each) {
        if (each == number) {
            struct AssayText text;
            char digits[24];
            char* first = digits + sizeof digits - 1;
            AssaySize rest = each;
            *first = 0;
            do *--first = (char)('0' + rest % 10);
            while ((rest /= 10) != 0);
            __assay_punctuate(0, assay_format(&text, pattern, first, ""));
        }
    }
}

/* An input is shown by its words only if it has a choice. */
static __inline__ void assay_show_in_words(void) { __assay_pick(0); }

/* Aliasing. A pool holds the memory of one type that earlier arguments lead to. */

struct AssayOwner {
    const char* name;
    /* Null for an array. */
    const char* address;
};

struct AssayRegion {
    char* start;
    AssaySize count;
    AssaySize owner;
    /* Whether an argument starts where it does. */
    AssayBool is_start_used;
    struct AssayRegion* next;
};

struct AssayPool {
    /* The last has no name. */
    const struct AssayOwner* owners;
    struct AssayRegion* regions;
};

static __inline__ void assay_offer(struct AssayPool* pool, const volatile void* start, AssaySize count, AssaySize owner,
                                   AssayBool is_start_used) {
    struct AssayRegion* region = ASSAY_NEW(struct AssayRegion);
    region->start = (char*)start;
    region->count = count;
    region->owner = owner;
    region->is_start_used = is_start_used;
    region->next = pool->regions;
    pool->regions = region;
}

static __inline__ void assay_show_alias(const struct AssayOwner* own, const struct AssayOwner* other) {
    struct AssayText text;
    const AssayBool are_single = own->address != ASSAY_NULL && other->address != ASSAY_NULL;
    __assay_punctuate(0, assay_format(&text, are_single ? "the same object as `%`" : "overlaps `%`", other->name, ""));
    __assay_note("to rule this out",
                 are_single ? assay_format(&text, "assume that % != %", own->address, other->address)
                            : assay_format(&text, "assume that `%` and `%` are apart", own->name, other->name));
}

/* Gives whether it chose `count` elements in the pool, and then `start` is the first. */
static __inline__ AssayBool assay_take(const struct AssayPool* pool, const struct AssayOwner* own, AssaySize count,
                                       AssaySize size, char** start) {
    struct AssayRegion* region = pool != ASSAY_NULL ? pool->regions : ASSAY_NULL;
    AssaySize index = 0;
    AssaySize owner;
    while (region != ASSAY_NULL && __assay_pick(1) == 0) region = region->next;
    if (region == ASSAY_NULL) return 0;
    for (owner = 0; pool->owners[owner].name != ASSAY_NULL; ++owner) {
        if (owner != region->owner) continue;
        assay_show_alias(own, &pool->owners[owner]);
        if (pool->owners[owner].address != ASSAY_NULL) continue;
        __assay_punctuate('(', "from index ");
        __assay_input(&index, sizeof index, 32, 0);
        __assay_punctuate(')', "");
    }
    __assay_suppose(index + count <= region->count);
    region->is_start_used |= index == 0;
    *start = region->start + index * size;
    return 1;
}

/* Elements that come before every argument change nothing, and leaving them out spares the solver most placements. */
static __inline__ void assay_suppose_tight(const struct AssayPool* pool) {
    const struct AssayRegion* region;
    for (region = pool->regions; region != ASSAY_NULL; region = region->next) __assay_suppose(region->is_start_used);
}

/* Each of these either sets the pointer at `place`, or gives true and leaves the caller to make a new object. */

static __inline__ AssayBool assay_refers_to_new(void* place, const char* name, const char* address,
                                                const struct AssayPool* pool, AssaySize size) {
    struct AssayOwner own;
    char* start;
    own.name = name;
    own.address = address;
    if (!assay_take(pool, &own, 1, size, &start)) return 1;
    assay_set_pointer(place, start);
    return 0;
}

static __inline__ AssayBool assay_points_to_new(void* place, const char* name, const char* address,
                                                const struct AssayPool* pool, AssaySize size, AssaySize alignment,
                                                const char* precondition) {
    const AssaySize state = __assay_pick(2);
    if (state == 0) return assay_refers_to_new(place, name, address, pool, size);
    if (state == 1) {
        __assay_punctuate(0, "null");
        assay_set_pointer(place, ASSAY_NULL);
    } else {
        __assay_punctuate(0, "one past the end of an object");
        assay_set_pointer(place, (char*)__assay_lasting_storage(size, alignment) + size);
    }
    __assay_note("to rule this out", precondition);
    return 0;
}

/* Sequences. */

enum {
    /* One more element follows, which is zero. */
    assay_terminated = 1,
    assay_null_if_empty = 2,
    /* It may lie within a longer array, so that a later argument can overlap it at either end. */
    assay_surrounded = 4,
    assay_quoted = 8
};

struct AssaySequence {
    /* The harness sets these two. */
    AssaySize most;
    AssaySize length;
    char* start;
    /* The new array that it lies in. */
    char* array;
    AssaySize before;
    AssaySize total;
    /* The most elements that may surround it. */
    AssaySize room;
};

static __inline__ void assay_make_room(struct AssaySequence* sequence, AssaySize count) {
    if (sequence->room < count) sequence->room = count;
}

static __inline__ AssayBool assay_lies_in_new(struct AssaySequence* sequence, const char* name,
                                              const struct AssayPool* pool, AssaySize size, AssaySize alignment,
                                              int form) {
    struct AssayOwner own;
    const AssaySize count = sequence->length + (form & assay_terminated);
    own.name = name;
    own.address = ASSAY_NULL;
    if (assay_take(pool, &own, count, size, &sequence->start)) {
        assay_show_number("length %", sequence->length, sequence->most);
        return 0;
    }
    sequence->before = 0;
    sequence->total = count;
    if ((form & assay_surrounded) != 0) {
        const AssaySize before = __assay_pick(sequence->room);
        const AssaySize around = before + __assay_pick(sequence->room);
        __assay_suppose(around <= sequence->room);
        sequence->before = before;
        sequence->total += around;
    }
    sequence->array = (char*)__assay_lasting_storage(sequence->total * size, alignment);
    sequence->start = sequence->array + sequence->before * size;
    __assay_punctuate((form & assay_quoted) != 0 ? '"' : '[', "");
    return 1;
}

/* The first test does not depend on an input, and spares the checker a search for the loop's end. */
static __inline__ AssayBool assay_has_element(const struct AssaySequence* sequence, AssaySize index, int form) {
    return index <= sequence->most + ((form & assay_surrounded) != 0 ? sequence->room : 0) && index < sequence->total;
}

static __inline__ void assay_end_new(struct AssaySequence* sequence, int form) {
    __assay_punctuate((form & assay_quoted) != 0 ? '"' : ']', "");
    if (sequence->total != sequence->length + (form & assay_terminated)) {
        assay_show_number("from index %", sequence->before, sequence->room);
        assay_show_number("length %", sequence->length, sequence->most);
    }
    if ((form & assay_null_if_empty) != 0 && (__assay_pick(1) & (sequence->total == 0)) != 0) {
        __assay_punctuate(0, "at null");
        sequence->start = (char*)ASSAY_NULL;
    }
}

/* By table 3-7 of the Unicode standard. Nothing branches on a byte, so all strings stay on one path. */
static __inline__ void assay_suppose_utf8(const struct AssaySequence* sequence) {
    int owed = 0;
    int last = 0;
    AssaySize index;
    __assay_trust("that strings are valid UTF-8", "");
    for (index = 0; index < sequence->most && index < sequence->length; ++index) {
        const int byte = (unsigned char)sequence->start[index];
        const int follows = (byte & 0xc0) == 0x80;
        const int is_excluded = (byte == 0xc0) | (byte == 0xc1) | (byte > 0xf4) | ((last == 0xe0) & (byte < 0xa0)) |
                                ((last == 0xed) & (byte > 0x9f)) | ((last == 0xf0) & (byte < 0x90)) |
                                ((last == 0xf4) & (byte > 0x8f));
        __assay_suppose(((owed & 1) == follows) & !is_excluded);
        /* One bit for each byte that must still follow. */
        owed = owed >> 1 | (byte >= 0xc0) | (byte >= 0xe0) << 1 | (byte >= 0xf0) << 2;
        last = byte;
    }
    __assay_suppose(owed == 0);
}
