// Grows OMPL's PRM* on a grid until it serves some trips as well as our roadmap does.
//
// Reads: the width and the height, a 0 or 1 for each cell, the mean of our lengths over the trips' own, and then each
// trip as two cells and its length. Prints the seconds of growing and the number of vertices.
#include <ompl/base/spaces/RealVectorStateSpace.h>
#include <ompl/geometric/planners/prm/PRMstar.h>
#include <ompl/util/Console.h>

#include <array>
#include <chrono>
#include <iostream>
#include <queue>

using ompl::base::State;
using Point = std::array<double, 2>;
using Graph = ompl::geometric::PRM::Graph;

// Both are in the peer's favour: our roadmap covers every cell and finds every trip.
constexpr double SHARE_FOUND = 0.99;
constexpr double SPARE_STRETCH = 0.01;
constexpr size_t MOST_VERTICES = 50000;

struct Trip {
    Point start, goal;
    double length;
};

struct Grid {
    int width, height;
    std::vector<char> cells;

    bool is_free(int x, int y) const { return x >= 0 && y >= 0 && x < width && y < height && cells[y * width + x] == '1'; }

    // From cell to cell (Amanatides and Woo, 1987).
    bool is_clear(Point from, Point to) const {
        int cell[2], steps = 0;
        double next[2], stride[2];
        for (int axis = 0; axis < 2; axis++) {
            cell[axis] = int(from[axis]);
            steps += std::abs(int(to[axis]) - cell[axis]);
            stride[axis] = 1 / std::abs(to[axis] - from[axis]);
            next[axis] = stride[axis] * (to[axis] >= from[axis] ? cell[axis] + 1 - from[axis] : from[axis] - cell[axis]);
        }
        for (; is_free(cell[0], cell[1]); steps--) {
            if (steps == 0) return true;
            int axis = next[1] < next[0];
            cell[axis] += to[axis] > from[axis] ? 1 : -1;
            next[axis] += stride[axis];
        }
        return false;
    }
};

Point point(const State* state) {
    const double* values = state->as<ompl::base::RealVectorStateSpace::StateType>()->values;
    return {values[0], values[1]};
}

double distance(Point a, Point b) { return std::hypot(a[0] - b[0], a[1] - b[1]); }

struct LineCheck : ompl::base::MotionValidator {
    const Grid& grid;

    LineCheck(const ompl::base::SpaceInformationPtr& space, const Grid& grid) : MotionValidator(space), grid(grid) {}

    bool checkMotion(const State* from, const State* to) const override { return grid.is_clear(point(from), point(to)); }

    bool checkMotion(const State* from, const State* to, std::pair<State*, double>& last_valid) const override {
        if (last_valid.first) si_->copyState(last_valid.first, from);
        last_valid.second = 0;
        return checkMotion(from, to);
    }
};

// The best way over the graph, from and to any vertex in sight, with its corners cut as ours are. 0 if there is none.
double route_length(const Grid& grid, const Graph& graph, const Trip& trip) {
    if (grid.is_clear(trip.start, trip.goal)) return distance(trip.start, trip.goal);
    auto states = boost::get(ompl::geometric::PRM::vertex_state_t(), graph);
    auto place = [&](size_t vertex) { return point(states[vertex]); };
    size_t count = boost::num_vertices(graph);
    std::vector<double> best(count, INFINITY);
    std::vector<size_t> before(count, count);
    std::priority_queue<std::pair<double, size_t>> queue;
    auto reach = [&](size_t vertex, double length, size_t from) {
        if (length >= best[vertex]) return;
        best[vertex] = length;
        before[vertex] = from;
        queue.push({-length - distance(place(vertex), trip.goal), vertex});
    };
    for (size_t vertex = 0; vertex < count; vertex++) {
        if (grid.is_clear(trip.start, place(vertex))) reach(vertex, distance(trip.start, place(vertex)), count);
    }
    while (!queue.empty() && !grid.is_clear(place(queue.top().second), trip.goal)) {
        size_t vertex = queue.top().second;
        queue.pop();
        for (size_t next : boost::make_iterator_range(boost::adjacent_vertices(vertex, graph))) {
            reach(next, best[vertex] + distance(place(vertex), place(next)), vertex);
        }
    }
    if (queue.empty()) return 0;

    std::vector<Point> points{trip.goal};
    for (size_t vertex = queue.top().second; vertex < count; vertex = before[vertex]) points.push_back(place(vertex));
    points.push_back(trip.start);
    double length = 0;
    for (size_t from = 0, to; from + 1 < points.size(); from = to) {
        for (to = points.size() - 1; to > from + 1 && !grid.is_clear(points[from], points[to]);) to--;
        length += distance(points[from], points[to]);
    }
    return length;
}

bool serves(const Grid& grid, const Graph& graph, const std::vector<Trip>& trips, double our_stretch) {
    double stretch = 0;
    size_t found = 0;
    for (const Trip& trip : trips) {
        double length = route_length(grid, graph, trip);
        found += length > 0;
        stretch += length / trip.length;
    }
    return found >= SHARE_FOUND * trips.size() && stretch / found <= our_stretch + SPARE_STRETCH;
}

int main() {
    Grid grid;
    std::cin >> grid.width >> grid.height;
    grid.cells.resize(grid.width * grid.height);
    for (char& cell : grid.cells) std::cin >> cell;
    double our_stretch;
    std::cin >> our_stretch;
    std::vector<Trip> trips;
    for (Trip trip; std::cin >> trip.start[0] >> trip.start[1] >> trip.goal[0] >> trip.goal[1] >> trip.length;) trips.push_back(trip);

    ompl::msg::noOutputHandler();
    ompl::RNG::setSeed(1);
    auto plane = std::make_shared<ompl::base::RealVectorStateSpace>();
    plane->addDimension(0, grid.width);
    plane->addDimension(0, grid.height);
    auto space = std::make_shared<ompl::base::SpaceInformation>(plane);
    space->setStateValidityChecker([&](const State* state) { return grid.is_free(point(state)[0], point(state)[1]); });
    space->setMotionValidator(std::make_shared<LineCheck>(space, grid));
    space->setup();
    ompl::geometric::PRMstar planner(space);
    planner.setProblemDefinition(std::make_shared<ompl::base::ProblemDefinition>(space));
    planner.setup();

    double seconds = 0;
    for (size_t wanted = 100; wanted <= MOST_VERTICES; wanted += wanted / 4) {
        auto start = std::chrono::steady_clock::now();
        planner.growRoadmap(ompl::base::PlannerTerminationCondition([&] { return planner.milestoneCount() >= wanted; }));
        seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        if (serves(grid, planner.getRoadmap(), trips, our_stretch)) break;
    }
    std::cout << seconds << " " << planner.milestoneCount() << "\n";
}
