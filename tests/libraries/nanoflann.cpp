// std: c++11
// package: libnanoflann-dev
// headers: nanoflann.hpp
// Builds and searches a k-d tree over points whose source may fail.
#include <nanoflann.hpp>

#include "scenarios.hpp"

struct Points {
    std::size_t count;
    mutable int reads_left;
    std::size_t kdtree_get_point_count() const { return count; }
    double kdtree_get_pt(std::size_t index, std::size_t axis) const {
        if (reads_left-- == 0) throw std::out_of_range("the source of the points has gone away");
        return double(index * (axis + 3) % 17);
    }
    template <class Box> bool kdtree_get_bbox(Box&) const { return false; }
};
using Distance = nanoflann::L2_Simple_Adaptor<double, Points>;

template <class Tree> static void search(const Points& points) {
    const Tree tree(2, points, nanoflann::KDTreeSingleIndexAdaptorParams(2));
    const double query[] = {4, 5};
    std::vector<std::pair<std::size_t, double>> found;
    nanoflann::RadiusResultSet<double> results(9, found);
    tree.findNeighbors(results, query, nanoflann::SearchParams());
    std::printf("%zu found\n", found.size());
}

void scenarios() {
    using Tree = nanoflann::KDTreeSingleIndexAdaptor<Distance, Points>;
    for (int reads : {0, 30, 100, 300, -1}) attempt("search", [&] { search<Tree>({20, reads}); });
    attempt("no points", [] { search<Tree>({0, -1}); });
    sweep("search", [] { search<Tree>({20, -1}); });
    sweep("growing tree", [] { search<nanoflann::KDTreeSingleIndexDynamicAdaptor<Distance, Points>>({6, -1}); });
}
