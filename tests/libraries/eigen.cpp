// std: c++14
// package: libeigen3-dev
// library: eigen3
// Matrices of a scalar that owns memory and refuses to divide by zero, with Eigen's assertions as exceptions.
#include <memory>
#include <stdexcept>
#define eigen_assert(condition) do { if (!(condition)) throw std::logic_error(#condition); } while (false)
#include <eigen3/Eigen/Core>

#include "scenarios.hpp"

struct Boxed {
    std::unique_ptr<int> value;
    Boxed(int number = 0) : value(new int(number)) {}
    Boxed(const Boxed& other) : Boxed(*other.value) {}
    Boxed& operator=(const Boxed& other) { return *value = *other.value, *this; }
    Boxed operator+(const Boxed& other) const { return *value + *other.value; }
    Boxed operator*(const Boxed& other) const { return *value * *other.value; }
    Boxed operator/(const Boxed& other) const {
        return *other.value ? *value / *other.value : throw std::domain_error("division by zero");
    }
};
using Boxes = Eigen::Matrix<Boxed, Eigen::Dynamic, Eigen::Dynamic>;
using BoxedPair = Eigen::Matrix<Boxed, 2, 1>;

void scenarios() {
    attempt("sizes differ", [] { Eigen::MatrixXd sum = Eigen::MatrixXd::Ones(2, 3) + Eigen::MatrixXd::Ones(3, 2); });
    attempt("past the end", [] { Boxes(2, 2)(2, 0); });
    attempt("too large", [] { Eigen::MatrixXd(Eigen::Index(1) << 40, Eigen::Index(1) << 40); });
    attempt("zero", [] { Boxes quotient = Boxes::Constant(2, 2, 6).cwiseQuotient(Boxes(2, 2)); });
    sweep("dynamic", [] {
        Boxes one = Boxes::Constant(2, 2, 3), two = one + one * Boxed(2);
        std::printf("%d\n", *two.transpose().eval().sum().value);
    });
    sweep("fixed", [] {
        BoxedPair one(Boxed(1), Boxed(2)), two = one;
        std::printf("%d\n", *one.cwiseProduct(two).eval().sum().value);
    });
}
