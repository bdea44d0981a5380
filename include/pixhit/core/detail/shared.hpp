#pragma once
// Copy-on-write ownership. shared_ptr cannot serve: its use_count() is a relaxed read, so a writer that sees 1
// may still race with the last reads of an owner that has just let go.

#include <pixhit/core/config.hpp>

#include <atomic>
#include <cstddef>
#include <utility>

namespace pixhit::detail {

class OwnerCount {
public:
    void add() noexcept { count_.fetch_add(1, std::memory_order_relaxed); }
    bool drop_was_last() noexcept { return count_.fetch_sub(1, std::memory_order_acq_rel) == 1; }
    std::size_t count() const noexcept { return count_.load(std::memory_order_acquire); }
    bool unique() const noexcept { return count() == 1; }

private:
    std::atomic<std::size_t> count_{1};
};

template <class T>
class Shared {
public:
    Shared() = default;
    static Shared make() {
        Shared made;
        made.node_ = new Node;
        return made;
    }
    static Shared make(T value) {
        Shared made = make();
        made.owned() = std::move(value);
        return made;
    }
    Shared(const Shared& other) noexcept : node_(other.node_) {
        if (node_) node_->owners.add();
    }
    Shared(Shared&& other) noexcept : node_(std::exchange(other.node_, nullptr)) {}
    Shared& operator=(Shared other) noexcept {
        std::swap(node_, other.node_);
        return *this;
    }
    ~Shared() {
        if (node_) let_go(node_);
    }

    explicit operator bool() const noexcept { return node_ != nullptr; }
    friend bool operator==(const Shared&, const Shared&) = default;
    bool is_unique() const noexcept { return node_ && node_->owners.unique(); }
    const T* get() const noexcept { return node_ ? &node_->value : nullptr; }
    const T* operator->() const noexcept { return &node_->value; }
    static constexpr std::size_t node_bytes() { return sizeof(Node); }

    T& owned() noexcept {
        PIXHIT_ASSERT(is_unique());
        return node_->value;
    }

private:
    template <class>
    friend class Recycler;

    struct Node {
        OwnerCount owners;
        Node* next_spare = nullptr;
        T value{};
    };

    PIXHIT_NOINLINE static void let_go(Node* node) noexcept {
        if (node->owners.drop_was_last()) delete node;
    }

    Node* node_ = nullptr;
};

// Keeps vacated nodes for reuse, so that warm frames do not allocate. A copy starts with none.
template <class T>
class Recycler {
public:
    Recycler() = default;
    Recycler(const Recycler& /*other*/) noexcept {}
    Recycler& operator=(const Recycler& /*other*/) noexcept { return *this; } // NOLINT(*self-assignment): a no-op
    ~Recycler() { trim(0); }

    // Makes `shared` the only owner of a value. A new one holds whatever release() left in it.
    T& own(Shared<T>& shared) { return shared.is_unique() ? shared.owned() : own_anew(shared); }

    void release(Shared<T>& shared) noexcept {
        if (shared.is_unique()) {
            shared.node_->next_spare = spare_;
            spare_ = std::exchange(shared.node_, nullptr);
            ++spares_;
        }
        shared = {};
    }

    void trim(std::size_t keep) noexcept {
        for (; spares_ > keep; --spares_) delete std::exchange(spare_, spare_->next_spare);
    }
    std::size_t memory_bytes() const noexcept { return spares_ * sizeof(Node); }

private:
    using Node = typename Shared<T>::Node;

    PIXHIT_NOINLINE T& own_anew(Shared<T>& shared) {
        Shared<T> fresh;
        if (spare_) {
            fresh.node_ = std::exchange(spare_, spare_->next_spare);
            --spares_;
        } else {
            fresh.node_ = new Node;
        }
        if (shared) fresh.owned() = *shared.get();
        shared = std::move(fresh);
        return shared.owned();
    }

    Node* spare_ = nullptr;
    std::size_t spares_ = 0;
};

} // namespace pixhit::detail
