"""The microphone and the computer's sound, through PortAudio in a process that serves one request.

PortAudio lists devices only at its start, can hang when it closes one, and writes to standard error. A
process that has ended has certainly let go of the microphone.
"""
