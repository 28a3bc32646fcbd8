"""A two-node Ray cluster on loopback, which reports to nobody and asks no cloud where it is.

It prints its address, and then obeys lines of input: "remove" kills the second node.
"""

import os
import sys

QUIET = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # on any system, this keeps every node on loopback
    "RAY_AUTH_MODE": "disabled",
}
NODE = {"num_cpus": 1, "node_ip_address": "127.0.0.1", "include_dashboard": False}


def main():
    os.environ.update(QUIET)
    from ray._private.node import Node
    from ray.cluster_utils import Cluster

    # That server calls the clouds' metadata addresses even when usage reporting is off.
    assert callable(Node.start_api_server)
    Node.start_api_server = lambda *_, **__: None
    cluster = Cluster(True, head_node_args=NODE | {"no_monitor": True}, enable_token_auth=False)
    try:
        second = cluster.add_node(**NODE)
        print(cluster.address, flush=True)
        for line in sys.stdin:
            if line.strip() == "remove":
                cluster.remove_node(second, allow_graceful=False)
                print("removed", flush=True)
    finally:
        cluster.shutdown()


if __name__ == "__main__":
    main()
