// The Unity components, on the stand-in for Unity.
using System;
using System.Threading;
using Defilade;
using Defilade.Unity;
using UnityEngine;
using static Program;
using Object = UnityEngine.Object;

internal static class ComponentTests
{
    public static void AnAgentOpensADoorAndTakesCoverInASceneThatIsNotMirrored()
    {
        // Unity's fronts are clockwise. The floor lies at positive x alone.
        var corners = new[] { new Vector3(0, 0, -10), new Vector3(0, 0, 10), new Vector3(20, 0, 10), new Vector3(20, 0, -10) };
        Add(new MeshCollider { sharedMesh = new Mesh { vertices = corners, triangles = new[] { 0, 1, 2, 0, 2, 3 } } }, 0, 0, 0);
        Add(new BoxCollider { size = new Vector3(9, 3, 0.4f) }, 10, 1.5f, 5.5f).transform.Yaw = 90;
        Add(new BoxCollider { size = new Vector3(0.4f, 3, 9) }, 10, 1.5f, -5.5f);
        Add(new BoxCollider { size = new Vector3(9, 9, 9), isTrigger = true }, 5, 0, 0);
        DefiladeDoor door = Add(new DefiladeDoor { width = 2 }, 10, 0, 0);
        door.transform.Yaw = 90;
        DefiladeAgent agent = Add(new DefiladeAgent(), 3, 0.9f, 6);
        int arrivals = 0;
        agent.Arrived += () => arrivals++;
        agent.SetDestination(new Vector3(15, 0, 4));
        DefiladeWorld world = Play();
        RunUntil(world, () => arrivals > 0);
        Expect(Vector3.Distance(agent.transform.position, new Vector3(15, 0.9f, 4)) < 0.3 && door.state == DoorState.Open, "through the door");

        var threat = new Vector3(19, 1.7f, 0);
        Expect(agent.Sees(threat) && agent.TakeCover(threat), "cover");
        RunUntil(world, () => arrivals > 1);
        Expect(!agent.Sees(threat), "hidden");

        // Turned clockwise, a plank along x runs towards negative z.
        Add(new DefiladeObstacle { size = new Vector3(6, 3, 0.3f) }, 5, 1.5f, 0).transform.Yaw = 45;
        world.Send("Update");
        Expect(!world.Sees(new Vector3(6, 0, -2.5f), new Vector3(7.5f, 0, -1)) && world.Sees(new Vector3(6, 0, 2.5f), new Vector3(7.5f, 0, 1)), "the plank's turn");
        world.draws = true;
        world.Send("OnDrawGizmos");
        Expect(Gizmos.Lines.Count > 8 && Gizmos.Lines.TrueForAll(line => line.Item1.x > -1), "gizmos");
        End();
    }

    public static void TerrainsRoundCollidersAndLinksAreBaked()
    {
        var rising = new float[,] { { 0, 0.5f, 1 }, { 0, 0.5f, 1 }, { 0, 0.5f, 1 } };
        Add(new Terrain { terrainData = new TerrainData { size = new Vector3(20, 2, 20), Heights = rising } }, 0, 0, 0);
        Add(new SphereCollider { radius = 6 }, 10, -2, 14);
        Add(new BoxCollider { size = new Vector3(4, 10, 4) }, 4, 0, 4);
        Add(new DefiladeLink { endPoint = new Vector3(-1.5f, 4.3f, 0), linkTag = 7 }, 6.7f, 0.7f, 4);
        DefiladeAgent agent = Add(new DefiladeAgent(), 18, 1.8f, 2);
        uint tag = 0;
        agent.LinkReached += (_, number) => tag = number;
        agent.SetDestination(new Vector3(4, 5, 4));
        DefiladeWorld world = Play();
        RunUntil(world, () => agent.State == AgentState.Arrived);
        Expect(tag == 7 && agent.transform.position.y > 4.9, "up the ladder");
        double HeightAt(float x, float z) => world.World.FloorBelow(new Vector3(x, 9, z).ToPoint()).Value.Y;
        Expect(Math.Abs(HeightAt(18, 2) - 1.8) < 0.05 && Math.Abs(HeightAt(10, 14) - 4) < 0.1, "the slope, and the top of the sphere");
        End();
    }

    private static T Add<T>(T component, float x, float y, float z) where T : Component
    {
        component.transform.position = new Vector3(x, y, z);
        Object.Live.Add(component);
        component.Send("OnEnable");
        return component;
    }

    private static DefiladeWorld Play()
    {
        DefiladeWorld world = Add(new DefiladeWorld(), 0, 0, 0);
        world.Send("Start");
        RunUntil(world, () => world.World != null);
        return world;
    }

    private static void RunUntil(DefiladeWorld world, Func<bool> fact)
    {
        for (int frame = 0; !fact(); frame++)
        {
            Expect(frame < 5000, "an end");
            Thread.Sleep(world.World == null ? 10 : 0);
            world.Send("Update");
        }
    }

    private static void End()
    {
        Object.Live.ForEach(component => component.Send("OnDestroy"));
        Object.Live.ForEach(component => component.Send("OnDisable"));
        Object.Live.Clear();
    }
}
