// Mutexes, for a program that has one thread.
#include "primitives.hpp"

#include <pthread.h>

#include <cerrno>

using namespace assay::runtime;

namespace {

bool can_lock(const pthread_mutex_t& mutex) {
    const int kind = mutex.__data.__kind;
    if (kind != PTHREAD_MUTEX_NORMAL && kind != PTHREAD_MUTEX_RECURSIVE) {
        unsupported("threads: a mutex that is destroyed, or neither plain nor recursive");
    }
    return mutex.__data.__count == 0 || kind == PTHREAD_MUTEX_RECURSIVE;
}

} // namespace

extern "C" {

int pthread_mutex_init(pthread_mutex_t* mutex, const pthread_mutexattr_t* attributes) noexcept {
    if (attributes != nullptr) unsupported("threads: a mutex with attributes");
    *mutex = {};
    return 0;
}

int pthread_mutex_destroy(pthread_mutex_t* mutex) noexcept {
    if (mutex->__data.__count != 0) fail("a locked mutex is destroyed");
    mutex->__data.__kind = -1;
    return 0;
}

int pthread_mutex_trylock(pthread_mutex_t* mutex) noexcept {
    if (!can_lock(*mutex)) return EBUSY;
    ++mutex->__data.__count;
    return 0;
}

int pthread_mutex_lock(pthread_mutex_t* mutex) noexcept {
    if (pthread_mutex_trylock(mutex) != 0) fail("a mutex is locked by the thread that holds it");
    return 0;
}

int pthread_mutex_unlock(pthread_mutex_t* mutex) noexcept {
    if (mutex->__data.__count == 0) fail("a mutex is unlocked while it is not held");
    --mutex->__data.__count;
    return 0;
}
}
