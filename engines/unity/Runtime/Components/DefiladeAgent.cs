using System;
using UnityEngine;

namespace Defilade.Unity
{
    /// <summary>Walks its object to a destination, and lets it see and take cover.</summary>
    [AddComponentMenu("Defilade/Agent")]
    public sealed class DefiladeAgent : DefiladePart
    {
        public float radius = 0.3f;
        public float speed = 3.5f;
        public float acceleration = 10;
        [Tooltip("Otherwise the game moves the object by Velocity, as with a CharacterController.")]
        public bool updatePosition = true;
        [Tooltip("Whether it plans its way through shut doors. It is read when the agent is enabled.")]
        public bool opensDoors = true;

        private uint id;
        private AgentOptions sent;
        private Vector3? destination;
        private float lift;
        private Vector3 leftAt;
        private uint? door;

        /// <summary>It has come to its destination.</summary>
        public event Action Arrived;

        /// <summary>It has stepped onto a link of a kind and a tag, which carries it over.</summary>
        public event Action<LinkKind, uint> LinkReached;

        /// <summary>What it is doing.</summary>
        public AgentState State { get; private set; } = AgentState.Arrived;

        /// <summary>How it moves, or should, along the ground.</summary>
        public Vector3 Velocity { get; private set; }

        /// <summary>Sends it to the floor that is nearest to a point. Before the bake's end, it keeps the order.</summary>
        public void SetDestination(Vector3 point)
        {
            destination = point;
            State = State == AgentState.Arrived ? AgentState.Moving : State;
            if (Owner != null && Owner.World.Snap(point.ToPoint(), radius) is Point goal)
            {
                Owner.Crowd.GoTo(id, goal);
            }
        }

        /// <summary>Takes its destination away.</summary>
        public void Stop()
        {
            destination = null;
            State = AgentState.Arrived;
            if (Owner != null)
            {
                Owner.Crowd.Stop(id);
            }
        }

        /// <summary>Whether it sees someone who stands at a point.</summary>
        public bool Sees(Vector3 point) => Owner != null && Owner.Sees(transform.position, point);

        /// <summary>Sends it to the best place within a walk that hides it, crouching, from a threat. False if there is none.</summary>
        public bool TakeCover(Vector3 threat, float range = 20)
        {
            ReadOnlySpan<Vector3> threats = stackalloc Vector3[] { threat };
            if (Owner != null && Owner.TakeCover(transform.position, threats, radius, range) is Vector3 cover)
            {
                SetDestination(cover);
                return true;
            }
            return false;
        }

        private protected override void Add()
        {
            leftAt = transform.position;
            Point feet = Owner.Floor(leftAt) ?? leftAt.ToPoint();
            lift = Mathf.Max(0, leftAt.y - (float)feet.Y);
            sent = AgentOptions.Default;
            id = Owner.Crowd.Add(feet, CurrentOptions());
            using var filter = new Filter();
            filter.SetDoors(opensDoors);
            Owner.Crowd.SetFilter(id, filter);
            if (destination is Vector3 point)
            {
                SetDestination(point);
            }
        }

        private protected override void Remove() => Owner.Crowd.Remove(id);

        internal override void BeforeStep()
        {
            if (Owner == null)
            {
                return;
            }
            if (sent.Radius != radius || sent.Speed != speed || sent.Acceleration != acceleration)
            {
                Owner.Crowd.SetOptions(id, CurrentOptions());
            }
            bool wasMoved = State != AgentState.OnLink && (!updatePosition || transform.position != leftAt);
            if (wasMoved && Owner.World.FloorBelow(transform.position.ToPoint()) is Point feet)
            {
                Owner.Crowd.SetPosition(id, feet);
            }
        }

        internal override void AfterStep()
        {
            if (Owner == null)
            {
                return;
            }
            Agent agent = Owner.Crowd.Agent(id);
            AgentState before = State;
            State = agent.State;
            Velocity = agent.Velocity.ToVector();
            if (updatePosition || before == AgentState.OnLink || State == AgentState.OnLink)
            {
                transform.position = agent.Position.ToVector() + Vector3.up * lift;
                leftAt = transform.position;
            }
            if (agent.Door != door && agent.Door is uint shut)
            {
                Knock(shut);
            }
            door = agent.Door;
            if (before != State && State == AgentState.OnLink)
            {
                LinkReached?.Invoke(agent.LinkKind, agent.LinkTag);
            }
            if (before != State && State == AgentState.Arrived && destination != null)
            {
                Arrived?.Invoke();
            }
        }

        private void Knock(uint shut)
        {
            DefiladeDoor component = DefiladeWorld.DoorOf(shut);
            if (component != null)
            {
                component.HearKnock(this);
            }
            else
            {
                // A door of a baked file has no component to open it.
                Owner.World.SetDoor(shut, DoorState.Open);
            }
        }

        private AgentOptions CurrentOptions()
        {
            sent.Radius = radius;
            sent.Speed = speed;
            sent.Acceleration = acceleration;
            return sent;
        }
    }
}
