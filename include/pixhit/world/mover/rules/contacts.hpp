#pragma once
// Lists what a moving body runs into, each thing once for each side.

#include <pixhit/core/detail/index_set.hpp>
#include <pixhit/world/move.hpp>
#include <pixhit/world/mover/space/frame.hpp>

namespace pixhit::detail {

class Contacts {
public:
    // `listed` is scratch memory.
    Contacts(SmallList<Contact, 4>& list, IndexSet& listed, Frame frame)
        : list_(list), listed_(listed), frame_(frame) {}

    void add(const Target& target, Pixels side) {
        const Contact contact{target, narrow(frame_.to_world(side))};
        if (is_new(contact)) list_.push_back(contact);
    }

private:
    static constexpr std::size_t longest_searched = 32; // beyond it, searching would take the list's length squared

    bool is_new(const Contact& contact) {
        if (list_.size() > longest_searched) return is_new_in_long_list(contact);
        for (const Contact& earlier : list_) {
            if (earlier == contact) return false;
        }
        return true;
    }
    PIXHIT_COLD bool is_new_in_long_list(Contact contact) {
        if (numbered_ == 0) listed_.clear();
        for (; numbered_ < list_.size(); ++numbered_) listed_.add(number_of(list_[numbered_]));
        return !listed_.contains(number_of(contact));
    }
    static std::size_t number_of(const Contact& contact) {
        const auto& [body, material] = contact.target;
        const std::size_t target = body       ? limits::materials + 1 + std::size_t{body.index}
                                   : material ? *material + std::size_t{1}
                                              : 0;
        const std::size_t axis = contact.side.x != 0 ? 1 : 0, is_positive = contact.side.x + contact.side.y > 0 ? 1 : 0;
        return 4 * target + 2 * axis + is_positive;
    }

    SmallList<Contact, 4>& list_;
    IndexSet& listed_;
    Frame frame_;
    std::size_t numbered_ = 0; // how many of the list are in listed_
};

} // namespace pixhit::detail
