using System;
using UnityEngine;

namespace Defilade.Unity
{
    /// <summary>A door across a doorway, along its object's x. Put the object in the middle of the threshold.</summary>
    [AddComponentMenu("Defilade/Door")]
    public sealed class DefiladeDoor : DefiladePart
    {
        public float width = 1.2f;
        public DoorState state = DoorState.Shut;
        [Tooltip("Whether it opens at once for an agent. Otherwise answer AskedFor.")]
        public bool opensByItself = true;

        private DoorState sent;

        /// <summary>An agent has come to it while it is shut, and waits.</summary>
        public event Action<DefiladeAgent> AskedFor;

        internal uint? Id { get; private set; }

        private protected override void Add()
        {
            Id = null;
            Vector3 half = transform.right * width / 2;
            Id = Owner.World.AddDoor((transform.position - half).ToPoint(), (transform.position + half).ToPoint());
            Send(state);
        }

        private protected override void Remove() => Send(DoorState.Open);

        internal override void BeforeStep()
        {
            if (Owner != null && state != sent)
            {
                Send(state);
            }
        }

        internal void HearKnock(DefiladeAgent agent)
        {
            AskedFor?.Invoke(agent);
            state = opensByItself ? DoorState.Open : state;
        }

        private void Send(DoorState newState)
        {
            sent = newState;
            Owner.World.SetDoor(Id.Value, newState);
            Owner.NotifyChanged();
        }
    }
}
