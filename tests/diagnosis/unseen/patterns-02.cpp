#include <bits/stdc++.h>
using namespace std;
typedef vector<pair<int,int>> vp;
#define rep(i,n) for (int i = 0; i < (n); i++)

int main() {
    vector<pair<int,vp>> pats;
    rep(i,5) { vp v; rep(j,5) v.push_back({i,j}); pats.push_back({1,v}); }
    rep(i,5) { vp v; rep(j,5) v.push_back({j,i}); pats.push_back({2,v}); }
    pats.push_back({3, vp{{0,0},{0,4},{4,0},{4,4}}});
    vp d, e;
    rep(i,5) { d.push_back({i,i}); e.push_back({4-i,i}); }
    pats.push_back({4,d});
    pats.push_back({4,e});

    int a[5][5];
    while (cin >> a[0][0]) {
        rep(i,5) rep(j,5) if (i || j) cin >> a[i][j];
        set<int> s = {0};
        bool done = false;
        int x;
        while (cin >> x && x) {
            if (done) continue;
            s.insert(x);
            for (auto &p : pats) {
                bool ok = true;
                for (auto &q : p.second) ok &= s.count(a[q.first][q.second]) > 0;
                if (!ok) continue;
                done = true;
                cout << "BINGO #" << p.first << "\n";
                for (auto &q : p.second) {
                    int v = a[q.first][q.second];
                    cout << q.first+1 << "," << q.second+1 << "," << (v ? to_string(v) : "FREE") << "\n";
                }
            }
        }
        if (!done) cout << "No BINGO on this card.\n";
        cout << "\n";
    }
}
