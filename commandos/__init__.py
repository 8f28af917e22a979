"""Commandos: a turn-based stealth skirmish game. Its public interface is the command line and the files it reads."""
