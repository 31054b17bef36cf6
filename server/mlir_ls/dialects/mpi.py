"""Message passing between processes. The definitions say all that the compiler checks."""

from ..api import summaries

summaries(
    "mpi",
    {
        "allreduce": "Combines a buffer from every process, and gives all of them the result.",
        "barrier": "Waits until every process of a communicator has come here.",
        "comm_rank": "The number of this process in a communicator.",
        "comm_size": "The number of processes in a communicator.",
        "comm_split": "Splits a communicator into one for each color.",
        "comm_world": "The communicator of all processes.",
        "error_class": "The class of an error code.",
        "finalize": "Stops the MPI library.",
        "init": "Starts the MPI library.",
        "irecv": "Starts to receive into a buffer, and gives a request to wait for.",
        "isend": "Starts to send a buffer, and gives a request to wait for.",
        "recv": "Receives into a buffer, and waits until it is filled.",
        "retval_check": "Whether a return value is of the given error class.",
        "send": "Sends a buffer, and waits until it may be reused.",
        "wait": "Waits for a request to complete.",
    },
)
