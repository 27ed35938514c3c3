#include "nn/pickle.h"

#include <map>
#include <stdexcept>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace symbench::nn {
namespace {

using Kind = PickledValue::Kind;
using Values = std::vector<PickledValue*>;

// EquiSym's checkpoint, with its optimiser's state, has some tens of thousands.
constexpr size_t kMaxValues = 2'000'000;

// The stack machine of Python's pickletools. Its methods throw on damaged input.
class Machine {
 public:
  explicit Machine(std::string_view bytes) : bytes_(bytes) {}

  Pickle Run() && {
    for (char code = Take(1)[0]; code != '.'; code = Take(1)[0]) {
      if (!PushAtom(code) && !Combine(code) && !Remember(code)) {
        throw std::invalid_argument(
            absl::StrFormat("instruction 0x%02x is not of protocol 2", static_cast<uint8_t>(code)));
      }
    }
    pickle_.root = Pop();
    return std::move(pickle_);
  }

 private:
  bool PushAtom(char code) {
    switch (code) {
      case 'K':
        return Push({.kind = Kind::kInteger, .integer = Read<uint8_t>()});
      case 'M':
        return Push({.kind = Kind::kInteger, .integer = Read<uint16_t>()});
      case 'J':
        return Push({.kind = Kind::kInteger, .integer = Read<int32_t>()});
      case 'X':
        return Push({.kind = Kind::kText, .text = std::string(Take(Read<uint32_t>()))});
      case 'c':  // A module, and a name in it.
        Line();
        return Push({.text = std::string(Line())});
      case 'G':  // A float.
        Take(8);
        return Push({});
      case '\x8a':  // A long integer.
        Take(Read<uint8_t>());
        return Push({});
      case 'N':     // None,
      case '\x88':  // True,
      case '\x89':  // False,
      case '}':     // and an empty dictionary.
        return Push({});
      case ']':
      case ')':
        return Push({.kind = Kind::kSequence});
      default:
        return false;
    }
  }

  bool Combine(char code) {
    switch (code) {
      case 't':
        return Push({.kind = Kind::kSequence, .items = PopToMark()});
      case '\x85':  // Tuples of one, two and three.
      case '\x86':
      case '\x87':
        return Push({.kind = Kind::kSequence, .items = PopLast(code - '\x84')});
      case 'Q':
        return Push({.kind = Kind::kPersistent, .items = std::move(Pop()->items)});
      case 'R':       // A call,
      case '\x81': {  // or a new object.
        const Values call = PopLast(2);
        return Push({.kind = Kind::kCall,
                     .text = call[0]->text.substr(0, 100),
                     .items = std::move(call[1]->items)});
      }
      case 'b':  // An object's state.
        Pop();
        return true;
      case 'a':
        return Extend(&PickledValue::items, PopLast(1));
      case 'e':
        return Extend(&PickledValue::items, PopToMark());
      case 's':
        return Extend(&PickledValue::entries, PopLast(2));
      case 'u':
        return Extend(&PickledValue::entries, PopToMark());
      default:
        return false;
    }
  }

  bool Remember(char code) {
    switch (code) {
      case '\x80':  // The protocol's number.
        Take(1);
        return true;
      case '(':
        marks_.push_back(stack_.size());
        return true;
      case 'q':
      case 'r':
        stack_.push_back(memo_[code == 'q' ? Read<uint8_t>() : Read<uint32_t>()] = Pop());
        return true;
      case 'h':
      case 'j':
        stack_.push_back(memo_.at(code == 'h' ? Read<uint8_t>() : Read<uint32_t>()));
        return true;
      default:
        return false;
    }
  }

  std::string_view Take(size_t count) {
    if (count > bytes_.size()) throw std::invalid_argument("it ends early");
    return std::exchange(bytes_, bytes_.substr(count)).substr(0, count);
  }

  std::string_view Line() {
    const std::string_view line = Take(bytes_.find('\n'));
    Take(1);
    return line;
  }

  template <typename T>
  T Read() {
    T value = 0;
    Take(sizeof(T)).copy(reinterpret_cast<char*>(&value), sizeof(T));
    return value;
  }

  bool Push(PickledValue value) {
    if (pickle_.values.size() == kMaxValues) throw std::invalid_argument("it has too many values");
    stack_.push_back(
        pickle_.values.emplace_back(std::make_unique<PickledValue>(std::move(value))).get());
    return true;
  }

  Values PopLast(size_t count) {
    if (count > stack_.size()) throw std::invalid_argument("it takes from an empty stack");
    Values last(stack_.end() - static_cast<ptrdiff_t>(count), stack_.end());
    stack_.resize(stack_.size() - count);
    return last;
  }

  PickledValue* Pop() { return PopLast(1)[0]; }

  Values PopToMark() {
    const size_t mark = marks_.at(marks_.size() - 1);
    marks_.pop_back();
    return PopLast(stack_.size() - mark);
  }

  bool Extend(Values PickledValue::* part, const Values& more) {
    Values& values = stack_.at(stack_.size() - 1)->*part;
    values.insert(values.end(), more.begin(), more.end());
    return true;
  }

  std::string_view bytes_;
  Pickle pickle_;
  Values stack_;
  std::vector<size_t> marks_;
  std::map<uint32_t, PickledValue*> memo_;
};

}  // namespace

absl::StatusOr<Pickle> Unpickle(std::string_view bytes) {
  try {
    return Machine(bytes).Run();
  } catch (const std::logic_error& error) {
    return absl::InvalidArgumentError(absl::StrCat("its pickle cannot be read: ", error.what()));
  }
}

}  // namespace symbench::nn
