// The adapter: it puts the character into each trial's world, and plays each move at the dummy.
using System;
using System.Collections.Generic;
using System.Linq;
using Framewise;

public sealed class Program : Engine
{
    public override IEnumerable<string> Supports =>
        new[] { "walk", "run", "sprint", "jump", "fall", "step", "slope", "attack", "cancel" };

    public override Handedness Handedness => Handedness.Left;

    public static int Main(string[] files) => Adapter.Serve(new Program(), files);

    public override ISimulation<Sample> Start(Trial trial) => new Walk(trial);

    public override ISimulation<AttackSample> StartAttack(AttackTrial trial) =>
        Duel.Swings.ContainsKey(trial.Attack) ? new Bout(trial.Target) : null;

    private sealed class Walk : ISimulation<Sample>
    {
        private readonly IList<Box> boxes;
        private readonly Character hero;

        public Walk(Trial trial)
        {
            boxes = trial.Boxes;
            hero = new Character(GroundAt, trial.Start.X, trial.Start.Y, trial.Start.Z);
        }

        public void Step(StepInput input, double seconds)
        {
            if (input.Press.Contains("jump")) hero.Jump();
            hero.Move(input.Move.X, input.Move.Z, input.Hold.Contains("walk"), input.Hold.Contains("sprint"), seconds);
            hero.Fall(seconds);
        }

        public Sample Read() => new Sample { Position = new Vec3(hero.X, hero.Y, hero.Z) };

        // The terrain is the boxes' top faces.
        private double GroundAt(double x, double z, out double steepness)
        {
            double highest = double.NegativeInfinity;
            steepness = 0;
            foreach (Box box in boxes)
            {
                double sin = Math.Sin(box.Pitch), cos = Math.Cos(box.Pitch);
                double along = (z - box.Center.Z - sin * box.Size.Y / 2) / cos;
                double top = box.Center.Y + cos * box.Size.Y / 2 - sin * along;
                if (Math.Abs(x - box.Center.X) > box.Size.X / 2 || Math.Abs(along) > box.Size.Z / 2 || top < highest) continue;
                highest = top;
                steepness = Math.Abs(box.Pitch);
            }
            return highest;
        }
    }

    private sealed class Bout : ISimulation<AttackSample>
    {
        private readonly Duel duel;
        private double frameSeconds;

        public Bout(Target target)
        {
            duel = new Duel { HasDummy = target != Target.None, DummyGuards = target == Target.Block };
        }

        public void Step(StepInput input, double seconds)
        {
            frameSeconds = seconds;
            duel.Update(input.Press.Contains("cancel") ? "roll" : input.Press.FirstOrDefault());
        }

        public AttackSample Read() => new AttackSample
        {
            Busy = duel.Frame > 0,
            Clock = duel.Frame * frameSeconds,
            Contact = duel.HasJustHit,
            Stun = duel.IsDummyStunned,
        };
    }
}
