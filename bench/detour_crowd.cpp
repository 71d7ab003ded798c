// DetourCrowd on an OBJ file, with the settings of its demo.
//
//     detour_crowd FILE.obj SCALE CELL_SIZE RADIUS STEP AGENTS.csv SPEED TICK TICKS
//
// Prints the mean and the worst tick in microseconds, and how many metres an agent ends from its start, in the mean.
#include <DetourCommon.h>
#include <DetourCrowd.h>

#include <chrono>
#include <cstdio>
#include <iostream>

#include "recast_mesh.h"

void add_agent(dtCrowd& crowd, const Trip& trip, float radius, float speed) {
    dtCrowdAgentParams body{};
    body.radius = radius;
    body.height = AGENT_HEIGHT;
    body.maxAcceleration = 10;
    body.maxSpeed = speed;
    body.collisionQueryRange = 12 * radius;
    body.pathOptimizationRange = 30 * radius;
    body.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE;
    int agent = crowd.addAgent(trip.data(), &body);
    dtPolyRef polygon = 0;
    float goal[3];
    crowd.getNavMeshQuery()->findNearestPoly(trip.data() + 3, crowd.getQueryExtents(), crowd.getFilter(0), &polygon, goal);
    crowd.requestMoveTarget(agent, polygon, goal);
}

int main(int count, char** words) {
    if (count != 10) {
        std::cerr << "usage: detour_crowd FILE.obj SCALE CELL_SIZE RADIUS STEP AGENTS.csv SPEED TICK TICKS\n";
        return 2;
    }
    float scale = std::stof(words[2]);
    float radius = std::stof(words[4]);
    int ticks = std::stoi(words[9]);
    Built built = build(read_obj(words[1], scale), std::stof(words[3]), radius, std::stof(words[5]));
    dtNavMesh mesh;
    require(dtStatusSucceed(mesh.init(built.data, built.size, DT_TILE_FREE_DATA)));

    std::vector<Trip> trips = read_trips(words[6], scale);
    dtCrowd crowd;
    require(crowd.init(trips.size(), radius, &mesh));
    dtObstacleAvoidanceParams avoidance = *crowd.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5f;
    avoidance.adaptiveDivs = 7;
    avoidance.adaptiveRings = 3;
    avoidance.adaptiveDepth = 3;
    crowd.setObstacleAvoidanceParams(0, &avoidance);
    for (const Trip& trip : trips) add_agent(crowd, trip, radius, std::stof(words[7]));

    double total = 0, worst = 0, metres = 0;
    for (int tick = 0; tick < ticks; tick++) {
        auto start = std::chrono::steady_clock::now();
        crowd.update(std::stof(words[8]), nullptr);
        double took = std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
        total += took;
        worst = std::max(worst, took);
    }
    for (size_t agent = 0; agent < trips.size(); agent++) {
        metres += dtVdist(crowd.getAgent(agent)->npos, trips[agent].data());
    }
    std::cout << "[" << total / ticks << ", " << worst << ", " << metres / trips.size() << "]\n";
}
