using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using UnityEngine;

namespace Defilade.Unity
{
    /// <summary>Bakes the scene, steps its agents, and answers for it. A scene has one.</summary>
    [AddComponentMenu("Defilade/World")]
    [DefaultExecutionOrder(-100)]
    public sealed class DefiladeWorld : MonoBehaviour
    {
        private const float UsualRadius = 0.3f;
        private static readonly Color[] Colours = { Color.cyan, Color.red, Color.yellow, Color.magenta };
        private static readonly List<DefiladePart> Parts = new List<DefiladePart>();

        [Tooltip("A .dfl file, renamed to end in .bytes. Without one, the scene's colliders and terrains are baked at the start.")]
        public TextAsset bakedFile;
        [Tooltip("The layers that are baked.")]
        public LayerMask layers = -1;
        [Tooltip("The side of a cell. With 0 it suits the level's size.")]
        public float cellSize;
        public float agentHeight = 2;
        public float step = 0.4f;
        public float slope = 45;
        [Tooltip("The furthest that agents drop from a ledge.")]
        public float drop;
        [Tooltip("The widest gap that agents jump.")]
        public float jump;
        [Tooltip("Draws regions, chokes, cover and links as gizmos.")]
        public bool draws;

        private readonly List<DefiladePart> stepped = new List<DefiladePart>();
        private Task<World> baking;
        private Point[][] lines;

        /// <summary>The level is ready, for the first time or anew.</summary>
        public event Action Baked;

        /// <summary>The one that is enabled.</summary>
        public static DefiladeWorld Current { get; private set; }

        /// <summary>The level, for every question. It is null until <see cref="Baked"/>.</summary>
        public World World { get; private set; }

        /// <summary>The agents on it.</summary>
        public Crowd Crowd { get; private set; }

        /// <summary>Bakes the scene on another thread. The old level serves until then.</summary>
        public void Bake()
        {
            BakeOptions options = BakeOptions.Default;
            options.CellSize = cellSize > 0 ? cellSize : float.NaN;
            options.AgentHeight = agentHeight;
            options.Step = step;
            options.Slope = slope;
            options.Drop = drop;
            options.Jump = jump;
            Scene scene = SceneReader.Read(layers);
            Load(() =>
            {
                using (scene)
                {
                    return World.Bake(scene, options);
                }
            });
        }

        /// <summary>Whether eyes over one place see a point over another. The heights are from the floor.</summary>
        public bool Sees(Vector3 observer, Vector3 target, float eyeHeight = 1.7f, float targetHeight = 1.7f)
        {
            return Floor(observer) is Point from && Floor(target) is Point to && World.Sees(from, to, eyeHeight, targetHeight);
        }

        /// <summary>The best place within a walk that hides a crouching unit from all the threats.</summary>
        public Vector3? TakeCover(Vector3 from, ReadOnlySpan<Vector3> threats, float radius = UsualRadius, float range = 20)
        {
            if (!(Floor(from) is Point start))
            {
                return null;
            }
            Span<Point> points = threats.Length <= 64 ? stackalloc Point[threats.Length] : new Point[threats.Length];
            for (int place = 0; place < threats.Length; place++)
            {
                points[place] = Floor(threats[place]) ?? start;
            }
            return World.TakeCover(start, points, radius, range)?.ToVector();
        }

        /// <summary>Puts the shortest way in a route, and returns whether there is one.</summary>
        public bool Path(Vector3 start, Vector3 goal, Route route, float radius = UsualRadius)
        {
            return Floor(start) is Point from && Floor(goal) is Point to && World.Path(from, to, radius, route);
        }

        internal static void Enlist(DefiladePart part)
        {
            Parts.Add(part);
            if (Current != null && Current.World != null)
            {
                part.Join(Current);
            }
        }

        internal static void Dismiss(DefiladePart part) => Parts.Remove(part);

        internal static DefiladeDoor DoorOf(uint id) => (DefiladeDoor)Parts.Find(part => part is DefiladeDoor door && door.Id == id);

        internal Point? Floor(Vector3 point) => World?.FloorBelow(point.ToPoint()) ?? World?.Snap(point.ToPoint());

        internal void NotifyChanged() => lines = null;

        private void Load(Func<World> make)
        {
            baking = Task.Run(() =>
            {
                World made = make();
                made.Prepare(UsualRadius);
                return made;
            });
        }

        private void OnEnable()
        {
            Current = this;
        }

        private void Start()
        {
            if (bakedFile == null)
            {
                Bake();
                return;
            }
            byte[] bytes = bakedFile.bytes;
            string fileName = bakedFile.name + ".dfl";
            Load(() => World.FromBytes(bytes, fileName));
        }

        private void Update()
        {
            if (baking != null && baking.IsCompleted)
            {
                TakeLevel();
            }
            if (World == null)
            {
                return;
            }
            // A handler of an event may add or remove parts.
            stepped.Clear();
            stepped.AddRange(Parts);
            stepped.ForEach(part => part.BeforeStep());
            Crowd.Step(Mathf.Min(Time.deltaTime, 1));
            stepped.ForEach(part => part.AfterStep());
        }

        private void TakeLevel()
        {
            Task<World> done = baking;
            baking = null;
            if (done.IsFaulted)
            {
                Debug.LogError("Defilade has no level: " + done.Exception.InnerException.Message, this);
                return;
            }
            Release();
            World = done.Result;
            Crowd = new Crowd(World);
            Array.ForEach(World.Warnings(), warning => Debug.Log("Defilade: " + warning, this));
            Array.ForEach(Parts.ToArray(), part => part.Join(this));
            Baked?.Invoke();
        }

        private void Release()
        {
            Parts.ForEach(part => part.Leave(this));
            Crowd?.Dispose();
            World?.Dispose();
            Crowd = null;
            World = null;
            lines = null;
        }

        private void OnDestroy()
        {
            Release();
            Current = Current == this ? null : Current;
        }

        private void OnDrawGizmos()
        {
            if (!draws || World == null)
            {
                return;
            }
            lines ??= Array.ConvertAll((Overlay[])Enum.GetValues(typeof(Overlay)), overlay =>
            {
                var ends = new Point[World.Lines(overlay, default)];
                World.Lines(overlay, ends);
                return ends;
            });
            for (int overlay = 0; overlay < lines.Length; overlay++)
            {
                Gizmos.color = Colours[overlay];
                for (int first = 0; first < lines[overlay].Length; first += 2)
                {
                    Gizmos.DrawLine(lines[overlay][first].ToVector(), lines[overlay][first + 1].ToVector());
                }
            }
        }
    }
}
