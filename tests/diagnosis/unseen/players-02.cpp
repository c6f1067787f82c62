#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    int n; cin >> n;
    map<string, vector<int>> players;
    while (n--) {
        string s; cin >> s;
        vector<int> v(25);
        for (int &x : v) cin >> x;
        players.emplace(s, v);
    }
    int m; cin >> m;
    bitset<128> got;
    while (m--) { int x; cin >> x; got[x] = 1; }

    vector<string> ans;
    for (auto &pl : players) {
        auto full = [&](int from, int step) {
            for (int i = 0; i < 5; i++)
                if (!got[pl.second[from + i * step]]) return false;
            return true;
        };
        bool ok = full(0, 6) || full(4, 4);
        for (int i = 0; i < 5; i++) ok = ok || full(5 * i, 1) || full(i, 5);
        if (ok) ans.push_back(pl.first);
    }
    cout << ans.size() << '\n';
    for (auto &s : ans) cout << s << '\n';
}
