/* libpyfloat's public API against its peers. An argument selects the work whose name holds it. */
#include <Python.h>

#include <cmath>
#include <cstring>
#include <dragonbox/dragonbox_to_chars.h>
#include <fast_float/fast_float.h>
#include <functional>
#include <gmpxx.h>
#include <pyfloat/pyfloat.h>
#include <random>

#include "race.h"

#ifdef HAS_ZMIJ
#include <zmij.h>
#endif

namespace
{

struct data_set {
    std::string name;
    std::vector<double> values;
    std::vector<std::string> texts;
    std::vector<PyObject *> objects;
};

using random_source = std::mt19937_64;

std::string printed(const char *format, int precision, double x)
{
    char *text = PyOS_double_to_string(x, *format, precision, 0, nullptr);
    std::string copy = text;
    PyMem_Free(text);
    return copy;
}

data_set make_set(const char *name, const std::function<std::string()> &next_text)
{
    data_set set{name, {}, {}, {}};
    while (set.values.size() < ITEMS) {
        const std::string text = next_text();
        const double x = std::strtod(text.c_str(), nullptr);
        if (std::isfinite(x)) {
            set.values.push_back(x);
            set.texts.push_back(text);
            set.objects.push_back(PyFloat_FromDouble(x));
        }
    }
    return set;
}

std::vector<data_set> make_sets(random_source &random)
{
    const auto unit = [&] { return double(random() >> 11) * 0x1p-53; };
    return {make_set("random bits",
                     [&] {
                         const uint64_t bits = random();
                         double x = 0;
                         std::memcpy(&x, &bits, sizeof x);
                         return printed("r", 0, x);
                     }),
            make_set("uniform", [&] { return printed("r", 0, unit()); }),
            make_set("short", [&] { return printed("f", int(1 + random() % 3), unit() * 1000); }),
            make_set("17 digits", [&] { return printed("g", 17, unit() * 360 - 180); }),
            make_set("1234.56", [&] { return printed("f", 2, 1000 + unit() * 8999); }),
            make_set("32-bit integers", [&] { return std::to_string(random() >> 32); })};
}

/* Each item is from one of the sets, at random, so that no branch on its shape can be predicted. */
data_set make_mix(random_source &random, const std::vector<data_set> &sets)
{
    return make_set("mixed", [&] { return sets[random() % sets.size()].texts[random() % ITEMS]; });
}

/* Texts that only parsing is measured on. */
std::vector<data_set> make_text_sets(random_source &random)
{
    const auto digits = [&](size_t count) {
        std::string text = std::to_string(1 + random() % 9);
        while (text.size() < count) {
            text += std::to_string(random() % 10);
        }
        return text;
    };
    /* Random digits, not a double's, so that some fall near a midpoint. */
    const auto fraction = [&](size_t count) { return digits(count).insert(1 + random() % 3, "."); };
    const auto unit = [&] { return double(random() >> 11) * 0x1p-53; };
    const auto wide = [&] {
        const double size = std::pow(10.0, unit() * 60 - 30);
        return random() % 2 == 0 ? size : -size;
    };
    return {make_set("%.16e of uniform", [&] { return printed("e", 16, unit()); }),
            make_set("%.16e of any size", [&] { return printed("e", 16, wide()); }),
            make_set("%.6e of uniform", [&] { return printed("e", 6, unit()); }),
            make_set("%.6e of any size", [&] { return printed("e", 6, wide()); }),
            make_set("%g of any size", [&] { return printed("g", 6, wide()); }),
            make_set("%.6f of uniform", [&] { return printed("f", 6, unit()); }),
            make_set("%.10f of 10 to 99", [&] { return printed("f", 10, 10 + unit() * 89); }),
            make_set("integers of 1 to 19 digits", [&] { return digits(1 + random() % 19); }),
            make_set("25 digits", [&] { return fraction(25); }),
            make_set("100 digits", [&] { return fraction(100); })};
}

bool same_bits(double a, double b)
{
    return a == b && std::signbit(a) == std::signbit(b);
}

void race_parse(const data_set &set)
{
    const pf_profile *profile = pf_profile_newest();
    race(
        "float(str)", set.name, "fast_float",
        [&](size_t i) {
            double x = NAN;
            pf_parse_str(profile, set.texts[i].data(), set.texts[i].size(), &x);
            return x;
        },
        [&](size_t i) {
            double x = NAN;
            fast_float::from_chars(set.texts[i].data(), set.texts[i].data() + set.texts[i].size(),
                                   x);
            return x;
        },
        same_bits);
}

/* The two lay a number out differently. */
std::string significant_digits(const char *text)
{
    std::string digits(text, std::strcspn(text, "eE"));
    digits.erase(std::remove(digits.begin(), digits.end(), '.'), digits.end());
    digits.erase(digits.find_last_not_of('0') + 1);
    return digits.erase(0, digits.find_first_not_of("-0"));
}

void race_repr(const data_set &set)
{
    char ours[PF_REPR_SIZE];
    char theirs[64];
    const auto our_repr = [&](size_t i) { return pf_repr(set.values[i], ours); };
    const auto agree = [&](size_t, char *their_end) {
        *their_end = '\0';
        return significant_digits(ours) == significant_digits(theirs) &&
               same_bits(std::strtod(ours, nullptr), std::strtod(theirs, nullptr));
    };
    race(
        "repr", set.name, "Dragonbox", our_repr,
        [&](size_t i) { return jkj::dragonbox::to_chars(set.values[i], theirs); }, agree);
#ifdef HAS_ZMIJ
    race(
        "repr", set.name, "zmij", our_repr,
        [&](size_t i) { return zmij::write(theirs, sizeof theirs, set.values[i]); }, agree);
#endif
}

void race_format(const data_set &set, int precision, char type)
{
    const pf_profile *profile = pf_profile_newest();
    const std::string spec = "." + std::to_string(precision) + type;
    char ours[400];
    char *theirs = nullptr;
    race(
        spec, set.name, "CPython",
        [&](size_t i) {
            pf_output output{};
            output.text = ours;
            output.capacity = sizeof ours;
            pf_format(profile, set.values[i], spec.data(), spec.size(), &output);
            return output.length;
        },
        [&](size_t i) {
            PyMem_Free(theirs);
            return theirs = PyOS_double_to_string(set.values[i], type, precision, 0, nullptr);
        },
        [&](size_t length, const char *text) { return std::string(ours, length) == text; });
    PyMem_Free(theirs);
}

void race_round(const data_set &set)
{
    /* The C function behind float.__round__, without the cost of finding and calling a method. */
    PyObject *method = PyDict_GetItemString(PyFloat_Type.tp_dict, "__round__");
    const auto round = reinterpret_cast<_PyCFunctionFast>(reinterpret_cast<void (*)()>(
        reinterpret_cast<PyMethodDescrObject *>(method)->d_method->ml_meth));
    PyObject *places = PyLong_FromLong(2);
    race(
        "round(x, 2)", set.name, "CPython",
        [&](size_t i) {
            double x = NAN;
            pf_round(set.values[i], 2, &x);
            return x;
        },
        [&](size_t i) {
            PyObject *result = round(set.objects[i], &places, 1);
            const double x = PyFloat_AS_DOUBLE(result);
            Py_DECREF(result);
            return x;
        },
        same_bits);
}

void race_hash(const data_set &set)
{
    race(
        "hash", set.name, "CPython", [&](size_t i) { return pf_hash(set.values[i], PF_HASH_61); },
        [&](size_t i) { return _Py_HashDouble(nullptr, set.values[i]); }, std::equal_to<>());
}

/* Each float has its int's length and top 53 bits, so nothing is decided early. */
void race_compare(unsigned bits)
{
    constexpr size_t PAIRS = 1024;
    gmp_randclass random(gmp_randinit_default);
    std::vector<mpz_class> ints(PAIRS);
    std::vector<pf_int> views;
    std::vector<double> floats;
    std::vector<std::pair<PyObject *, PyObject *>> objects;
    for (mpz_class &n : ints) {
        n = random.get_z_bits(bits) | mpz_class(1) << (bits - 1);
        views.push_back({mpz_limbs_read(n.get_mpz_t()), mpz_size(n.get_mpz_t()), false});
        floats.push_back(std::strtod(n.get_str().c_str(), nullptr));
        objects.emplace_back(PyFloat_FromDouble(floats.back()),
                             PyLong_FromString(n.get_str().c_str(), nullptr, 10));
    }
    const std::string data = std::to_string(bits) + " bits";
    const auto ours = [&](size_t i) {
        return pf_compare_int(floats[i % PAIRS], views[i % PAIRS]) == PF_LESS;
    };
    race(
        "float < int", data, "mpz_cmp_d", ours,
        [&](size_t i) { return mpz_cmp_d(ints[i % PAIRS].get_mpz_t(), floats[i % PAIRS]) > 0; },
        std::equal_to<>());
    race(
        "float < int", data, "CPython", ours,
        [&](size_t i) {
            PyObject *less = PyFloat_Type.tp_richcompare(objects[i % PAIRS].first,
                                                         objects[i % PAIRS].second, Py_LT);
            Py_DECREF(less);
            return less == Py_True;
        },
        std::equal_to<>());
}

void race_create(const data_set &set)
{
    pf_heap *heap = pf_heap_new(pf_profile_newest(), PF_HASH_61, nullptr);
    race(
        "create and release", set.name, "CPython",
        [&](size_t i) {
            pf_object *object = pf_float_new(heap, set.values[i]);
            const double x = pf_float_value(object);
            pf_release(heap, object);
            return x;
        },
        [&](size_t i) {
            PyObject *object = PyFloat_FromDouble(set.values[i]);
            const double x = PyFloat_AS_DOUBLE(object);
            Py_DECREF(object);
            return x;
        },
        same_bits);
    pf_heap_free(heap);
}

} // namespace

int main(int argc, char **argv)
{
    only_work = argc > 1 ? argv[1] : "";
    Py_Initialize();
    std::seed_seq seed{1};
    random_source random(seed);
    std::vector<data_set> sets = make_sets(random);
    std::vector<data_set> text_sets = make_text_sets(random);
    std::vector<data_set> every_shape = sets;
    every_shape.insert(every_shape.end(), text_sets.begin(), text_sets.end());
    text_sets.push_back(make_mix(random, every_shape));
    std::puts("| Work | Data | ns | Peer | Peer's ns | Times as fast |\n|---|---|---|---|---|---|");
    std::for_each(sets.begin(), sets.end(), race_parse);
    std::for_each(text_sets.begin(), text_sets.end(), race_parse);
    sets.push_back(make_mix(random, sets));
    const std::function<void(const data_set &)> races[] = {
        race_repr,
        [](auto &set) { race_format(set, 2, 'f'); },
        [](auto &set) { race_format(set, 6, 'f'); },
        [](auto &set) { race_format(set, 17, 'g'); },
        race_round,
        race_hash};
    for (const auto &race_on : races) {
        std::for_each(sets.begin(), sets.end(), race_on);
    }
    for (const unsigned bits : {64U, 200U, 1000U}) {
        race_compare(bits);
    }
    race_create(sets[1]);
}
