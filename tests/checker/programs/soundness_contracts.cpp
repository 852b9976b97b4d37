// Contracts: their own proofs, their use in place of calls, and the ways in which either could prove too much.
// options: --loop-limit 40
#include <assay/contracts.hpp>

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <memory>
#include <string>
#include <vector>

struct Account {
    long balance;
    bool is_frozen;

    bool withdraw(long amount) {
        if (is_frozen || amount > balance) return false;
        balance -= amount;
        return true;
    }
};

int halve(int value) { return value / 2; }
int add_one(int value) { return value + 1; }
int forever(int value) {
    while (value != 0) value = assay::any<int>();
    return value;
}

// expect: withdrawal proved
ASSAY_CONTRACT(withdrawal, &Account::withdraw, Account& account, long amount) {
    call.expects(amount >= 0 && account.balance >= 0);
    call.writes(account.balance);
    const long before = account.balance;
    const bool paid = call();
    call.ensures(account.balance == (paid ? before - amount : before) && account.balance >= 0);
}

// expect: two_withdrawals proved
ASSAY_PROOF(two_withdrawals) {
    assay::use<withdrawal>();
    Account account{100, false};
    const int paid = int(account.withdraw(60)) + int(account.withdraw(60));
    assay::check(paid <= 1 && !account.is_frozen);
}

// The contract does not say that a withdrawal succeeds.
// expect: knows_only_the_contract failed: a check is false
ASSAY_PROOF(knows_only_the_contract) {
    assay::use<withdrawal>();
    Account account{100, false};
    assay::check(account.withdraw(60));
}

// expect: breaks_precondition failed: a precondition is false
ASSAY_PROOF(breaks_precondition) {
    assay::use<withdrawal>();
    Account{100, false}.withdraw(-1);
}

// expect: cover_after_contract unknown: cannot show
ASSAY_PROOF(cover_after_contract) {
    assay::use<withdrawal>();
    Account account{100, false};
    assay::cover(!account.withdraw(60));
}

// expect: empty_frame failed: outside the contract's frame
ASSAY_CONTRACT(empty_frame, &Account::withdraw, Account&, long amount) {
    call.expects(amount >= 0);
    call();
}

// expect: wrong_postcondition failed: a postcondition is false
ASSAY_CONTRACT(wrong_postcondition, &halve, int value) { call.ensures(call() <= value); }

// expect: rests_on_failed unknown: wrong_postcondition, whose own verdict is failed
ASSAY_PROOF(rests_on_failed) {
    assay::use<wrong_postcondition>();
    assay::check(halve(-4) <= -4);
}

// expect: never_decided unknown
ASSAY_CONTRACT(never_decided, &forever, int) { call.ensures(call() == 0); }

// expect: rests_on_unknown unknown: whose own verdict is unknown
ASSAY_PROOF(rests_on_unknown) {
    assay::use<never_decided>();
    assay::check(forever(1) == 0);
}

// expect: impossible_precondition vacuous
ASSAY_CONTRACT(impossible_precondition, &halve, int value) {
    call.expects(value % 2 == 2);
    call.ensures(call() == 7);
}

// expect: contradiction failed
ASSAY_CONTRACT(contradiction, &halve, int value) {
    call();
    call.ensures(value != 3);
}

// expect: rests_on_contradiction unknown
ASSAY_PROOF(rests_on_contradiction) {
    assay::use<contradiction>();
    const int value = assay::any<int>();
    halve(value);
    assay::check(value != 3);
}

// expect: unreached_postcondition vacuous
ASSAY_CONTRACT(unreached_postcondition, &halve, int) {
    if (call() == INT_MAX) call.ensures(false);
}

// expect: overflow_without_precondition failed: overflow
ASSAY_CONTRACT(overflow_without_precondition, &add_one, int) { call(); }

// expect: assumes_its_precondition proved
ASSAY_CONTRACT(assumes_its_precondition, &add_one, int value) {
    assay::assume(value < INT_MAX);
    call.ensures(call() == value + 1);
}

// expect: assumption_is_checked_at_the_call failed: a precondition is false
ASSAY_PROOF(assumption_is_checked_at_the_call) {
    assay::use<assumes_its_precondition>();
    add_one(assay::any<int>());
}

// expect: never_calls failed: without call()
ASSAY_CONTRACT(never_calls, &halve, int value) {
    if (value != 5) call();
}

// expect: precondition_after_call failed: before call()
ASSAY_CONTRACT(precondition_after_call, &Account::withdraw, Account& account, long amount) {
    call.expects(amount >= 0 && account.is_frozen);
    call();
    call.writes(account);
}

// expect: repairs_the_state failed: itself changes
ASSAY_CONTRACT(repairs_the_state, &Account::withdraw, Account& account, long amount) {
    call.expects(amount >= 0);
    call.writes(account);
    call();
    account.balance = 0;
    call.ensures(account.balance == 0);
}

// Aliases.

void sweep(long& from, long& to) {
    to = from;
    from = 0;
}

// expect: forgets_aliasing failed: a postcondition is false
ASSAY_CONTRACT(forgets_aliasing, &sweep, long& from, long& to) {
    call.writes(from);
    call.writes(to);
    const long moved = from;
    call();
    call.ensures(to == moved);
}

// expect: sweeping proved
ASSAY_CONTRACT(sweeping, &sweep, long& from, long& to) {
    call.expects(&from != &to);
    call.writes(from);
    call.initialises(to);
    const long moved = from;
    call();
    call.ensures(to == moved && from == 0);
}

// expect: fills_uninitialised_output proved
ASSAY_PROOF(fills_uninitialised_output) {
    assay::use<sweeping>();
    long from = 4;
    long to;
    sweep(from, to);
    assay::check(to == 4);
}

void reset(Account& account, const long& floor) {
    account.balance = 0;
    account.is_frozen = floor > 0;
}

// expect: resetting proved
ASSAY_CONTRACT(resetting, &reset, Account& account, const long& floor) {
    call.writes(account);
    const long before = floor;
    call();
    call.ensures(account.is_frozen == (before > 0));
}

// expect: argument_within_another unknown: lies within another
ASSAY_PROOF(argument_within_another) {
    assay::use<resetting>();
    Account account{5, false};
    reset(account, account.balance);
    assay::check(account.is_frozen);
}

// expect: uninitialised_argument unknown: not wholly initialised
ASSAY_PROOF(uninitialised_argument) {
    assay::use<withdrawal>();
    Account account;
    account.balance = 1;
    account.withdraw(1);
}

void copy_forwards(std::span<int> to, const int& value) {
    to[0] = value + 1;
    to[1] = value;
}

// expect: forgets_element_of_span failed: a postcondition is false
ASSAY_CONTRACT(forgets_element_of_span, &copy_forwards, std::span<int> to, int value) {
    call.expects(to.size() == 2 && value < 100);
    call.writes(to);
    call();
    call.ensures(to[1] == value);
}

// Globals.

unsigned ticket_count = 0;
bool is_open = true;
const std::string label = "a constant that a constructor makes";

unsigned next_ticket() { return is_open && !label.empty() ? ++ticket_count : 0; }
unsigned take_ticket(const unsigned& old) { return next_ticket() - old; }

// expect: only_the_first_ticket failed: a postcondition is false
ASSAY_CONTRACT(only_the_first_ticket, &next_ticket) {
    call.writes(ticket_count);
    call.ensures(call() == 1);
}

// expect: global_outside_frame failed: `ticket_count` is outside
ASSAY_CONTRACT(global_outside_frame, &next_ticket) { call(); }

// expect: ticketing proved
ASSAY_CONTRACT(ticketing, &take_ticket, const unsigned& old) {
    call.expects(is_open);
    call.writes(ticket_count);
    const unsigned expected = ticket_count + 1 - old;
    call.ensures(call() == expected);
}

// expect: global_as_argument unknown: is a global
ASSAY_PROOF(global_as_argument) {
    assay::use<ticketing>();
    assay::check(take_ticket(ticket_count) == 1);
}

int first_argument(int value) {
    static const int first = value;
    return first;
}

// expect: only_the_first_call unknown: cannot give
ASSAY_CONTRACT(only_the_first_call, &first_argument, int value) { call.ensures(call() == value); }

// Pointers and the heap.

int last_of(const int* values, std::size_t count) { return values[count - 1]; }

// expect: reads_last proved
ASSAY_CONTRACT(reads_last, &last_of, const int* values, std::size_t count) {
    call.expects(count > 0 && assay::can_read(values, count));
    call.ensures(call() == values[count - 1]);
}

// expect: short_precondition failed
ASSAY_CONTRACT(short_precondition, &last_of, const int* values, std::size_t count) {
    call.expects(count > 0 && assay::can_read(values));
    call();
}

// expect: passes_part_of_array proved
ASSAY_PROOF(passes_part_of_array) {
    assay::use<reads_last>();
    int values[4];
    values[0] = 1;
    values[1] = 2;
    assay::check(last_of(values, 2) == 2);
}

// expect: passes_uninitialised_array unknown: not wholly initialised
ASSAY_PROOF(passes_uninitialised_array) {
    assay::use<reads_last>();
    int values[4];
    values[0] = 1;
    last_of(values, 2);
}

void shut(Account* account) { delete account; }
void release(char* text) { std::free(text); }

// expect: frees_without_leave failed
ASSAY_CONTRACT(frees_without_leave, &release, char*) { call(); }

// expect: releasing proved
ASSAY_CONTRACT(releasing, &release, char* text) {
    call.frees(text);
    call();
}

// expect: closing proved
ASSAY_CONTRACT(closing, &shut, Account* account) {
    call.deletes(account);
    call();
}

// expect: closes_once proved
ASSAY_PROOF(closes_once) {
    assay::use<closing, releasing>();
    shut(new Account{});
    shut(nullptr);
    release(static_cast<char*>(std::malloc(3)));
}

// expect: reads_after_close failed: after it was freed
ASSAY_PROOF(reads_after_close) {
    assay::use<closing>();
    auto* account = new Account{};
    shut(account);
    assay::check(account->balance <= LONG_MAX);
}

// expect: closes_a_local failed: was not allocated
ASSAY_PROOF(closes_a_local) {
    assay::use<closing>();
    Account account{};
    shut(&account);
}

void append(std::vector<int>& list, int value) { list.push_back(value); }

// expect: appending proved bounded
ASSAY_CONTRACT(appending, &append, std::vector<int>& list, int value) {
    call.writes(list);
    const std::size_t before = list.size();
    call();
    call.ensures(list.size() == before + 1 && list.back() == value);
}

// expect: rests_on_bounded proved bounded
ASSAY_PROOF(rests_on_bounded) {
    assay::use<appending>();
    std::vector<int> list;
    append(list, 3);
    assay::check(list[0] == 3);
}

// expect: keeps_pointer_into_frame failed: after it was freed
ASSAY_PROOF(keeps_pointer_into_frame) {
    assay::use<appending>();
    std::vector<int> list{1};
    const int& first = list.front();
    append(list, 3);
    assay::check(first == 1);
}

// expect: repairs_new_memory failed: itself changes
ASSAY_CONTRACT(repairs_new_memory, &append, std::vector<int>& list, int) {
    call.writes(list);
    call();
    list.back() = 0;
    call.ensures(list.back() == 0);
}

// Recursion.

unsigned long triangle(unsigned count) { return count == 0 ? 0 : count + triangle(count - 1); }
int stuck(int value) { return value == 1 ? stuck(value) : 0; }
int bottomless(int value) { return value == INT_MIN ? 0 : bottomless(value - 1); }

// expect: by_induction proved
ASSAY_CONTRACT(by_induction, &triangle, unsigned count) {
    call.decreases(count);
    call.ensures(2 * call() == count * (count + 1UL));
}

// expect: wrong_base_case failed: a postcondition is false
ASSAY_CONTRACT(wrong_base_case, &triangle, unsigned count) {
    call.decreases(count);
    call.ensures(call() > 0);
}

// expect: assumes_itself failed: does not decrease
ASSAY_CONTRACT(assumes_itself, &stuck, int value) {
    call.decreases(value);
    call.ensures(call() == (value == 1 ? 7 : 0));
}

// expect: negative_measure failed: does not decrease
ASSAY_CONTRACT(negative_measure, &bottomless, int value) {
    call.decreases(value);
    call();
}

// Stubs, and contracts that use contracts.

long now();
void log_line(const char* format, ...);
long noon() { return 12; }

long stamp(Account& account) {
    log_line("%ld", account.balance);
    std::printf("%ld\n", account.balance);
    return account.withdraw(1) ? now() : 0;
}

// expect: stamping proved
ASSAY_CONTRACT(stamping, &stamp, Account& account) {
    assay::stub<&now, &noon>();
    assay::stub<&log_line>();
    assay::use<withdrawal>();
    call.expects(account.balance >= 0);
    call.writes(account.balance);
    call.ensures(call() <= 12);
}

// expect: inner_frame_exceeds_outer failed: outside the contract's frame
ASSAY_CONTRACT(inner_frame_exceeds_outer, &stamp, Account& account) {
    assay::stub<&now>();
    assay::stub<&log_line>();
    assay::use<withdrawal>();
    call.expects(account.balance >= 0);
    call();
}

// expect: default_stub_gives_anything failed: a check is false
ASSAY_PROOF(default_stub_gives_anything) {
    assay::stub<&now>();
    assay::check(now() != 1234);
}
